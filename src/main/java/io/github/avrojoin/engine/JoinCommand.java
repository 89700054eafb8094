package io.github.avrojoin.engine;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.plan.Binder;
import io.github.avrojoin.plan.Planner;
import io.github.avrojoin.plan.Stage;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.SpecificRows;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.table.OpenTable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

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
  public Stage plan(List<OpenTable> tables, Configuration conf) {
    Stage result = Binder.bind(join, tables, conf.getBoolean("avrojoin.key.statistics", true));
    result.joins().forEach(Planner::check);
    return result;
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
