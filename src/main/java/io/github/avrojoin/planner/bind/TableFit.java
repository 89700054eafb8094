package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.transform.RowConformer;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.TableScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/**
 * Fits a result to the columns of the table that it is written to, as an upsert fits its changes:
 * by name, and only where nothing is lost.
 */
public final class TableFit {
  private TableFit() {}

  /** The columns of a result that fill none of a table's. */
  public static List<Column> extra(Schema result, List<Column> table) {
    List<Integer> sources = sources(Column.of(result), table);
    return Column.of(result).stream()
        .filter(column -> !sources.contains(column.field().pos()))
        .toList();
  }

  /** For each column of the table, its position in the result, or -1. */
  private static List<Integer> sources(List<Column> result, List<Column> table) {
    List<String> names = Column.names(result);
    List<Integer> sources =
        new ArrayList<>(table.stream().map(column -> names.indexOf(column.name())).toList());
    for (int i = 0; i < table.size(); i++) {
      int alike = sources.get(i) < 0 ? Names.find(table.get(i).name(), names) : -1;
      if (alike >= 0 && !sources.contains(alike)) {
        sources.set(i, alike);
      }
    }
    return sources;
  }

  /**
   * {@code inputs} are the tables that the result is made of, which say how its untyped text is
   * read.
   */
  public static RowTransform bind(
      Schema result, List<OpenTable> inputs, Schema table, String name) {
    List<Column> given = Column.of(result);
    List<Column> wanted = Column.of(table);
    List<Integer> sources = sources(given, wanted);
    List<List<String>> dropped =
        new ArrayList<>(
            extra(result, wanted).stream().map(column -> List.of(column.name())).toList());
    List<String> unfilled = new ArrayList<>();
    Map<List<String>, Integer> paths = new HashMap<>();
    for (Column column : wanted) {
      int source = sources.get(column.field().pos());
      if (source >= 0) {
        paths.put(List.of(column.field().name()), source);
        ChangeColumns.findExtra(
            List.of(column.name()),
            given.get(source).type(),
            column.type(),
            new HashSet<>(),
            dropped);
      } else if (!column.type().isNullable()) {
        unfilled.add(column.name());
      }
    }
    if (!dropped.isEmpty()) {
      throw Problem.invalid(
          Message.of(
              "The result has {} that {} lacks: {}.\n"
                  + "The table's columns: {}. Rename a column with --select new=old, or leave it"
                  + " out with --drop.",
              Display.count(dropped.size(), "column"),
              name,
              Display.list(dropped.stream().map(path -> String.join(".", path)).toList()),
              Display.list(Column.names(wanted))));
    }
    if (!unfilled.isEmpty()) {
      throw Problem.invalid(
          Message.of(
              "The result lacks {} in which {} allows no null: {}. Compute a column with --add.",
              Display.count(unfilled.size(), "column"),
              name,
              Display.list(unfilled)));
    }
    RowTransform fit =
        new RowConformer(
            result,
            paths,
            given.stream().map(column -> formatOf(column.name(), inputs)).toList(),
            table,
            Message.plain(name));
    // Faults of the request that tasks would otherwise meet.
    fit.bind();
    return fit;
  }

  private static ValueFormat formatOf(String column, List<OpenTable> inputs) {
    List<TableScan> texts =
        inputs.stream()
            .map(input -> input.source().scan())
            .filter(scan -> !scan.untyped().isEmpty())
            .toList();
    List<TableScan> holders =
        texts.stream().filter(scan -> scan.untyped().contains(column)).toList();
    return (holders.isEmpty() && texts.size() == 1 ? texts : holders)
        .stream().map(TableScan::valueFormat).findFirst().orElse(ValueFormat.PLAIN);
  }
}
