package io.github.avrojoin.random;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Filters on a sorted table, whose row groups and folders can be skipped. DuckDB skips nothing. */
final class Pruning {
  private Pruning() {}

  static Job.Expected job(Job job) throws IOException, SQLException {
    Dice dice = job.dice;
    int variety = dice.between(9, 30);
    Column key = new Column("sorted", Keys.random(dice, "").get(0).type(), 10, variety);
    List<Column> columns =
        Stream.concat(Stream.of(key), Column.random(dice, "a", true).stream()).toList();
    int size = dice.between(40, 300);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      rows.add(Table.randomRow(dice, columns, true));
      // The last row group may hold only nulls.
      rows.get(i)
          .put(
              key.name(),
              i > size * 5 / 6 || dice.percent(2) ? null : key.type().key(i * variety / size));
    }
    Inputs.Input input = job.write(new Table("a", Format.PARQUET, columns, rows));
    Path table = input.path();
    boolean folders = key.type() == Type.STRING && dice.percent(50);
    if (folders || dice.percent(40)) {
      table = job.box.path("rewritten");
      List<String> call =
          new ArrayList<>(
              List.of(
                  "convert",
                  input.path().toString(),
                  "-o",
                  table.toString(),
                  "--format",
                  "parquet"));
      call.addAll(folders ? List.of("--partition-by", key.name()) : List.of());
      job.run(call);
    }
    String condition;
    if (dice.percent(30)) {
      Object value = key.type().key(dice.below(variety));
      String comparison = key.name() + dice.pick(" = ", " != ", " < ", " <= ", " > ", " >= ");
      condition = comparison + key.type().literal(value);
      job.options.add(
          "where", key.type() == Type.STRING ? condition : comparison + Cells.text(value));
    } else {
      condition = Expressions.condition(dice, List.of(key, key, key, dice.oneOf(columns)));
      job.options.add("filter", condition);
    }
    job.words.addAll(List.of("convert", table.toString()));
    job.options.add("select", Column.names(columns));
    if (!folders) {
      job.expectCount("/rows_read", size);
    }
    return new Job.Expected("from a where " + condition, false);
  }
}
