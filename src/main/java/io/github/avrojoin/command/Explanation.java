package io.github.avrojoin.command;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.planner.physical.Estimate;
import io.github.avrojoin.planner.physical.Planner;
import io.github.avrojoin.planner.physical.StepPlan;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.SchemaFormatter;

/** Says how a join would run and why, and runs nothing. */
final class Explanation {
  private Explanation() {}

  static String of(Join request, Output output, Session session) throws IOException {
    Command command = new JoinCommand(request);
    Outputs outputs = command.outputs(output, session);
    CheckedPlan plan =
        CheckedPlan.of(command, outputs, session)
            .fetched(outputs, session)
            .typed(
                outputs,
                session,
                table -> TypeInference.bySample(table.request(), table.source(), session));
    List<Stage.Join> joins = plan.root().joins();
    Capacity capacity = session.capacity;
    StringBuilder text =
        new StringBuilder(
            capacity.embedded()
                ? "Embedded MapReduce: "
                    + Display.count(capacity.slots(), "task")
                    + " at a time, with "
                    + Display.size(capacity.mapHeap())
                    + " of heap each.\n"
                : "On the cluster: "
                    + Display.size(capacity.mapHeap())
                    + " of heap for a mapper, "
                    + Display.size(capacity.reduceHeap())
                    + " for a reducer.\n");
    Planner planner = new Planner(capacity, session.conf);

    List<Planner.Step> steps =
        joins.stream()
            .map(join -> new Planner.Step(join.options(), join.spec(), upperBound(join.right())))
            .toList();
    Estimate left = null;
    for (int next = 0; next < steps.size(); ) {
      List<Planner.Step> rest = steps.subList(next, steps.size());
      List<StepPlan> pass =
          left == null
              ? planner.planPass(upperBound(joins.get(0).left()), rest)
              : planner.planPass(left, rest);
      for (StepPlan step : pass) {
        text.append(joins.size() > 1 ? "\nStep " + (step.spec().step() + 1) + ": " : "\n");
        describe(step, plan.root().joins().get(step.spec().step()), session.terms, text);
        left = step.left().joinedWith(step.right());
      }
      if (next > 0) {
        text.append("  This pass is planned again once its left side has been written.\n");
      }
      next += pass.size();
    }
    describeStages(plan.root(), text);
    if (plan.root().channels().values().stream()
        .anyMatch(channel -> !ComputedNumbers.in(channel).isEmpty())) {
      text.append(
          "\n"
              + "One job then measures the computed numbers, and another writes them as decimals of"
              + " that scale.\n");
    }
    output
        .buckets()
        .ifPresent(
            count ->
                text.append("\nA last job sorts the result into ")
                    .append(Display.count(count, "bucket"))
                    .append(".\n"));
    return text.append("\nOutput schema:\n")
        .append(
            SchemaFormatter.format(
                "json/pretty", requireNonNull(plan.root().channels().get(Channel.RESULT)).rows()))
        .append('\n')
        .toString();
  }

  /** One side of a join, with the rows that its distinct or latest will leave out. */
  private static SourceTable upperBound(Stage side) {
    return side.asTable()
        .orElseGet(
            () -> {
              SourceTable input = upperBound(side.inputs().get(0));
              return side instanceof Stage.RowStage rows ? rows.applyTo(input) : input;
            });
  }

  private static void describeStages(Stage.Write root, StringBuilder text) {
    List<String> lines = new ArrayList<>();
    for (Stage stage : root.all()) {
      Optional<String> line =
          stage instanceof Stage.RowStage rows
              ? rows.transform().description()
              : stage instanceof Stage.GroupByKey group
                  ? Optional.of(group.grouping().description() + " (a job)")
                  : stage instanceof Stage.Sort sort
                      ? Optional.of(sort.order().description() + " (a job)")
                      : Optional.empty();
      line.ifPresent(
          what -> lines.add((stage.joins().isEmpty() ? stage.name() : "the result") + ": " + what));
    }
    if (!lines.isEmpty()) {
      text.append(
          "\nShaping, in order. What is not a job runs within the task that has the rows.\n");
      lines.forEach(line -> text.append("  ").append(Display.visible(line)).append('\n'));
    }
  }

  private static void describe(StepPlan plan, Stage.Join join, Terms terms, StringBuilder text) {
    JoinSpec spec = plan.spec();
    String keys = String.join(", ", CheckedPlan.describe(join.options()));
    text.append(Display.of(spec.type()))
        .append(' ')
        .append(spec.condition().qualifier())
        .append("join on ")
        .append(Display.visible(keys))
        .append(", by ")
        .append(Display.of(plan.strategy()))
        .append('\n');
    for (Side side : Side.values()) {
      text.append(side.pick("  left:  ", "  right: "))
          .append(Display.visible(join.input(side).name()))
          .append(": ")
          .append(plan.estimate(side))
          .append(" (")
          .append(join.spec().side(side).carried().size())
          .append(" of ")
          .append(
              join.input(side)
                  .asTable()
                  .map(SourceTable::schema)
                  .orElse(join.spec().side(side).input())
                  .getFields()
                  .size())
          .append(" travel)")
          .append(side == plan.buildSide() && plan.strategy() != Strategy.MERGE ? ", held" : "")
          .append('\n');
    }
    plan.reasons().forEach(reason -> text.append("  - ").append(reason.in(terms)).append('\n'));
  }
}
