package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.SchemaMerge;
import io.github.avrojoin.data.row.SpecificRows;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/** Resolves the names of a join or a conversion against its tables, and gives its stages. */
public final class Binder {
  private Binder() {}

  /** The tables are the first, then that of each step. */
  public static Stage bind(Join join, List<OpenTable> tables, boolean statistics) {
    List<JoinStep> steps = join.steps();
    Table first = join.first();
    if (steps.isEmpty() && (StepInputs.foldsRows(first) || first.prefix().isPresent())) {
      throw Problem.invalid(
          Message.of(
              "A table's own latest, earliest, totals and prefix need a join. A conversion has"
                  + " --latest with --per, and --group-by."));
    }
    if (!steps.isEmpty() && !(join.latest().isEmpty() && join.per().isEmpty())) {
      throw Problem.invalid(
          Message.of(
              "--latest and --per are for a conversion. A join has --left-latest and"
                  + " --right-latest."));
    }
    Relation rows = Shaping.table(tables.get(0));
    for (int index = 0; index < steps.size(); index++) {
      Relation right = Shaping.table(tables.get(index + 1));
      try {
        Optional<Table> leftTable = index == 0 ? Optional.of(first) : Optional.empty();
        StepInputs inputs = StepInputs.of(steps.get(index), rows, leftTable, right);
        rows =
            SimilarBinding.withColumn(
                new JoinedRelation(
                    index,
                    new StepBinding(
                        steps.get(index),
                        inputs.left(),
                        inputs.right(),
                        leftTable,
                        steps.size() == 1),
                    statistics));
        checkPlace(steps.get(index), index + 1 == steps.size(), join);
      } catch (Problem e) {
        throw e.within("joins", String.valueOf(index));
      }
    }
    return Shaping.result(rows, join);
  }

  public static boolean matchesOnlyEqualKeys(JoinStep step) {
    return step.asOf().isEmpty() && step.between().isEmpty() && step.similar().isEmpty();
  }

  /** Whether a request computes with values or orders by them, and so may parse untyped text. */
  public static boolean readsUntypedValues(Join join) {
    Stream<List<?>> ofTables =
        Stream.concat(Stream.of(join.first()), join.steps().stream().map(JoinStep::table))
            .flatMap(
                table ->
                    Stream.of(
                        table.add(),
                        table.filter(),
                        table.latest(),
                        table.earliest(),
                        table.groupBy(),
                        table.agg()));
    return join.outputSchema().isPresent()
        || join.steps().stream()
            .anyMatch(step -> step.asOf().isPresent() || step.between().isPresent())
        || Stream.concat(
                ofTables,
                Stream.of(join.add(), join.filter(), join.latest(), join.agg(), join.sortBy()))
            .anyMatch(some -> !some.isEmpty());
  }

  private static void checkPlace(JoinStep step, boolean isLast, Join join) {
    boolean shuffles =
        !join.groupBy().isEmpty()
            || !join.agg().isEmpty()
            || join.distinct()
            || !join.sortBy().isEmpty()
            || join.limit().isPresent();
    boolean shapes =
        shuffles
            || !join.select().isEmpty()
            || !join.drop().isEmpty()
            || !join.add().isEmpty()
            || !join.filter().isEmpty()
            || join.outputSchema().isPresent();
    if (step.combiner().isPresent() && (!isLast || shapes)) {
      throw Problem.invalid(
          "A combiner builds the final rows: it belongs to the last step, with no select or drop,"
              + " nor other shaping of the result.");
    }
    if (step.keyOrder() && (!isLast || shuffles)) {
      throw Problem.invalid(
          "Key order belongs to the last step, with no grouping, distinct, sort or limit after"
              + " it.");
    }
  }

  /** Refuses rows that cannot be decoded as a generated class. */
  public static void requireReadable(
      Schema rows, Class<? extends SpecificRecord> type, String owner) {
    Schema wanted = SpecificRows.schemaOf(type);
    if (!SchemaMerge.readsAs(Records.of(wanted.getFullName(), Column.of(rows)), wanted)
        && !rows.equals(wanted)) {
      throw Problem.invalid(
          "The rows of "
              + owner
              + " cannot be read as "
              + type.getName()
              + ".\nThey have "
              + fields(rows)
              + "; it needs "
              + fields(wanted)
              + ".");
    }
  }

  private static String fields(Schema record) {
    return Display.list(
        Column.of(record).stream()
            .map(
                column ->
                    column.name()
                        + " "
                        + Types.describe(column.type())
                        + (column.type().isNullable() ? " or null" : ""))
            .toList());
  }
}
