package io.github.avrojoin.command;

import io.github.avrojoin.command.report.InflatedTotals;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.SpecificRows;
import io.github.avrojoin.mapreduce.strategy.JoinCounters;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.planner.bind.Binder;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.table.OpenTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Joins two or more tables. */
record JoinCommand(Join join) implements Command {
  @Override
  public String name() {
    return "join";
  }

  @Override
  public List<Input> inputs() {
    if (steps().isEmpty()) {
      throw Problem.invalid("A join needs at least two tables.").within("joins");
    }
    return Stream.concat(
            Stream.of(input(join.first(), steps().get(0), Side.LEFT)),
            steps().stream().map(step -> input(step.table(), step, Side.RIGHT)))
        .toList();
  }

  private Input input(Table table, JoinStep step, Side side) {
    // A combiner's class gives its schema to a table that has none.
    Table typed =
        step.combiner()
            .filter(combiner -> table.schema().isEmpty())
            .map(
                combiner ->
                    table.withSchema(
                        SpecificRows.schemaOf(
                            side == Side.LEFT ? combiner.left() : combiner.right())))
            .orElse(table);
    return new Input(
        typed,
        table.name().isPresent() || steps().size() > 1 ? "" : Display.of(side),
        step.keys().stream().map(key -> side.pick(key.left(), key.right())).toList());
  }

  @Override
  public List<JoinStep> steps() {
    return join.steps();
  }

  @Override
  public Stage plan(List<OpenTable> tables, Session session) throws IOException {
    JoinStep first = steps().get(0);
    if (first.keys().isEmpty() && Binder.matchesOnlyEqualKeys(first)) {
      throw Problem.invalid(
              Message.of(
                  "A join needs at least one key: name it with --on.{}",
                  KeySearch.advice(tables, session)))
          .within("joins", "0", "on");
    }
    return Binder.bind(join, tables, hasStatistics(session));
  }

  private static boolean hasStatistics(Session session) {
    return session.conf.getBoolean("avrojoin.key.statistics", true);
  }

  @Override
  public void conclude(CheckedPlan plan, ReportDraft draft, Session session) throws IOException {
    for (int index = 0; index < steps().size() && hasStatistics(session); index++) {
      for (Message hint :
          InflatedTotals.hints(plan.root(), index, draft.steps, draft.accounts.result())) {
        draft.hint(index, hint.in(session.terms));
      }
    }
    Report.Step step = draft.steps.get(0);
    boolean poor =
        Stream.of(step.left(), step.right())
            .allMatch(side -> 10 * side.matched() < side.matched() + side.unmatched());
    if (poor
        && hasStatistics(session)
        && Binder.matchesOnlyEqualKeys(steps().get(0))
        && !KeySearch.filterExplains(
            plan.tables(),
            steps().get(0),
            step,
            draft.stats.find(new JoinCounters.Stats(0)).orElseGet(JoinStats::new),
            session)) {
      KeySearch.better(plan.tables(), steps().get(0), session)
          .ifPresent(hint -> draft.hint(hint.in(session.terms)));
    }
  }

  @Override
  public boolean fixesSchema() {
    return join.outputSchema().isPresent();
  }

  @Override
  public boolean readsUntypedValues() {
    return Binder.readsUntypedValues(join);
  }
}
