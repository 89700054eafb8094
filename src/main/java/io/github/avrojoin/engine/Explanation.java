package io.github.avrojoin.engine;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.Side;
import io.github.avrojoin.plan.Capacity;
import io.github.avrojoin.plan.Estimate;
import io.github.avrojoin.plan.Planner;
import io.github.avrojoin.plan.StepPlan;
import io.github.avrojoin.problem.Terms;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.util.List;
import org.apache.avro.SchemaFormatter;

/** Says how a join would run and why, and runs nothing. */
final class Explanation {
  private Explanation() {}

  static String of(Join request, Output output, Session session) throws IOException {
    Outputs outputs = new Outputs(output, request.steps(), session.conf);
    CheckedJoin join =
        CheckedJoin.of(request, outputs, session)
            .typed(
                request,
                outputs,
                session,
                (options, table) -> TypeInference.bySample(options, table, session));
    outputs.warn(join.channels(), session);
    Capacity capacity = session.capacity;
    StringBuilder text =
        new StringBuilder(
            capacity.embedded()
                ? "Embedded MapReduce: "
                    + Words.count(capacity.slots(), "task")
                    + " at a time, with "
                    + Words.size(capacity.mapHeap())
                    + " of heap each.\n"
                : "On the cluster: "
                    + Words.size(capacity.mapHeap())
                    + " of heap for a mapper, "
                    + Words.size(capacity.reduceHeap())
                    + " for a reducer.\n");
    Planner planner =
        new Planner(join.steps(), join.rules(), join.tables(), capacity, session.conf);
    Estimate left = planner.estimate(join.tables().get(0), 0, Side.LEFT);
    for (int next = 0; next < join.steps().size(); ) {
      List<StepPlan> pass = planner.planPass(next, left);
      for (StepPlan plan : pass) {
        describe(plan, join, session.terms, text);
        left = plan.left().joinedWith(plan.right());
      }
      if (next > 0) {
        text.append("  This pass is planned again once its left side has been written.\n");
      }
      next += pass.size();
    }
    output
        .buckets()
        .ifPresent(
            count ->
                text.append("\nA last job sorts the result into ")
                    .append(Words.count(count, "bucket"))
                    .append(".\n"));
    return text.append("\nOutput schema:\n")
        .append(SchemaFormatter.format("json/pretty", join.result()))
        .append('\n')
        .toString();
  }

  private static void describe(StepPlan plan, CheckedJoin join, Terms terms, StringBuilder text) {
    JoinRules rules = plan.rules();
    JoinStep step = join.steps().get(rules.step());
    String keys = step.keys().stream().map(Requests::describe).collect(joining(", "));
    text.append('\n')
        .append(join.steps().size() > 1 ? "Step " + (rules.step() + 1) + ": " : "")
        .append(Words.of(rules.type()))
        .append(rules.isAsOf() ? " as-of" : "")
        .append(" join on ")
        .append(Words.visible(keys))
        .append(", by ")
        .append(Words.of(plan.strategy()))
        .append('\n');
    for (Side side : Side.values()) {
      text.append(side.pick("  left:  ", "  right: "))
          .append(Words.visible(join.name(rules.step(), side)))
          .append(": ")
          .append(plan.estimate(side))
          .append(" (")
          .append(rules.side(side).carried().size())
          .append(" of ")
          .append(rules.side(side).input().getFields().size())
          .append(" travel)")
          .append(side == plan.built() && plan.strategy() != Strategy.MERGE ? ", held" : "")
          .append('\n');
    }
    plan.reasons().forEach(reason -> text.append("  - ").append(reason.in(terms)).append('\n'));
  }
}
