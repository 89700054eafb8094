package io.github.avrojoin.format.text;

import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.format.TextStyle;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Neighbouring cells that only travel from text to text of the same dialect can be one field. It
 * holds them as they are to be printed, so that they are copied in and out together.
 */
public final class CellRuns {
  /** The property of such a field that lists its columns' names. */
  private static final String NAMES = "avrojoin.cells";

  private CellRuns() {}

  /** The names of the cells that a column stands for. */
  static List<String> names(Column column) {
    return column.field().getObjectProp(NAMES) instanceof List<?> names
        ? names.stream().map(String::valueOf).toList()
        : List.of(column.name());
  }

  /**
   * The record with each run of two or more of some columns as one. It has the first one's name.
   */
  public static Schema fuse(Schema record, Set<String> passing) {
    List<Column> columns = Column.of(record);
    List<Column> fused = new ArrayList<>();
    for (int from = 0, to; from < columns.size(); from = to) {
      to = from + 1;
      while (to < columns.size()
          && passing.contains(columns.get(from).name())
          && passing.contains(columns.get(to).name())) {
        to++;
      }
      Column column = columns.get(from);
      if (to - from > 1) {
        column = Column.of(column.name(), Types.nullable(Types.STRING));
        column.field().addProp(NAMES, Column.names(columns.subList(from, to)));
      }
      fused.add(column);
    }
    return Records.like(record, fused);
  }

  /**
   * The file as it is read with the fused record of its table; empty unless it is text that has the
   * table's columns in their order, and differs from the style in nothing but its quotes.
   */
  public static Optional<DataFile> reading(
      DataFile file, Schema table, Schema fused, TextStyle style) {
    if (!(file.layout() instanceof TextLayout text)
        || !text.schema().equals(table)
        || !text.cells().equals(IntStream.range(0, text.width()).boxed().toList())) {
      return Optional.empty();
    }
    Dialect dialect = text.dialect();
    if (!dialect.delimiter().equals(style.delimiter())
        || !dialect.delimiter().matches("[\\x01-\\x7f]")
        || !dialect.quote().equals("\"")
        || !dialect.escape().isEmpty()
        || !text.nulls().equals(List.of(""))
        || !style.nullText().isEmpty()
        || style.spreadsheetSafe()) {
      return Optional.empty();
    }
    List<Integer> cells = new ArrayList<>();
    int next = 0;
    for (Column column : Column.of(fused)) {
      cells.add(next);
      next += names(column).size();
    }
    return Optional.of(
        new DataFile(
            file.name(), file.uri(), file.version(), text.reading(fused, cells), file.partition()));
  }
}
