package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
  public static List<String> names(Column column) {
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
}
