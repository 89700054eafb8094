package io.github.avrojoin.random;

import io.github.avrojoin.testing.AvroFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/** An input's rows. Each is a map from the names of the columns. */
record Table(String name, Format format, List<Column> columns, List<Map<String, Object>> rows) {
  /** Mostly small, and now and then at or well past the end of a batch. */
  static int randomSize(Dice dice) {
    int chance = dice.below(100);
    if (chance < 84) {
      return chance < 3 ? chance : dice.between(3, 80);
    }
    return chance < 92
        ? dice.between(100, 600)
        : dice.pick(1023, 1024, 1025, 2048, dice.between(1100, 3000), dice.between(2100, 5000));
  }

  static Map<String, Object> randomRow(Dice dice, List<Column> columns, boolean emptyStrings) {
    Map<String, Object> row = new LinkedHashMap<>();
    for (Column column : columns) {
      row.put(
          column.name(),
          emptyStrings && column.type() == Type.STRING && dice.percent(5)
              ? ""
              : column.value(dice));
    }
    return row;
  }

  Schema schema() {
    return AvroFiles.schema(columns.stream().map(Column::avro).toArray(String[]::new));
  }

  List<GenericRecord> records() {
    Schema schema = schema();
    return rows.stream().map(row -> (GenericRecord) Cells.toAvro(schema, row)).toList();
  }

  /** The header and the rows, with null as the empty cell. */
  List<List<String>> texts() {
    return Stream.concat(
            Stream.of(columns.stream().map(Column::name).toList()),
            rows.stream()
                .map(
                    row ->
                        columns.stream()
                            .map(column -> row.get(column.name()))
                            .map(value -> value == null ? "" : Cells.text(value))
                            .toList()))
        .toList();
  }

  /** DuckDB would read a JSON number through a double, so it gets decimals in quotes. */
  String jsonLines(boolean quoteDecimals) throws IOException {
    StringBuilder lines = new StringBuilder();
    for (Map<String, Object> row : rows) {
      Map<String, Object> plain = new LinkedHashMap<>();
      for (Column column : columns) {
        Object value = row.get(column.name());
        plain.put(
            column.name(),
            value instanceof Temporal || (quoteDecimals && value instanceof BigDecimal)
                ? Cells.text(value)
                : value);
      }
      lines.append(Cells.JSON.writeValueAsString(plain)).append('\n');
    }
    return lines.toString();
  }

  Table part(int index, int parts) {
    return new Table(
        name,
        format,
        columns,
        rows.subList(rows.size() * index / parts, rows.size() * (index + 1) / parts));
  }
}
