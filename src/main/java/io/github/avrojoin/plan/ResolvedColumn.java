package io.github.avrojoin.plan;

import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.value.ValueFormat;
import java.util.List;
import java.util.Optional;

/**
 * A column of the result so far.
 *
 * @param untyped whether it is text that no type was given for
 * @param valueFormat how its table writes dates and numbers
 * @param qualified its names of the form {@code TABLE.column}
 * @param left its position on the left side of the step that made it, or -1
 * @param right its position on the right side, or -1
 */
record ResolvedColumn(
    Column column,
    boolean untyped,
    ValueFormat valueFormat,
    List<String> qualified,
    int left,
    int right) {
  static List<ResolvedColumn> of(SourceTable table, Optional<String> tableName) {
    return table.columns().stream()
        .map(
            column ->
                new ResolvedColumn(
                    column,
                    table.scan().untyped().contains(column.name()),
                    table.scan().valueFormat(),
                    tableName.map(name -> name + "." + column.name()).stream().toList(),
                    -1,
                    -1))
        .toList();
  }

  static List<String> names(List<ResolvedColumn> columns) {
    return columns.stream().map(resolved -> resolved.column.name()).toList();
  }

  /** The position of the column that a typed name means, or -1. */
  static int find(String typed, List<ResolvedColumn> columns) {
    int found = Names.find(typed, names(columns));
    for (int i = 0; found < 0 && i < columns.size(); i++) {
      ResolvedColumn candidate = columns.get(i);
      found = Names.find(typed, candidate.qualified) >= 0 ? i : -1;
    }
    return found;
  }

  static int require(String typed, List<ResolvedColumn> columns, String owner) {
    int found = find(typed, columns);
    return found >= 0 ? found : Names.require(typed, names(columns), owner);
  }

  ResolvedColumn as(Column other) {
    return new ResolvedColumn(other, untyped, valueFormat, qualified, left, right);
  }

  ResolvedColumn from(int leftPosition, int rightPosition) {
    return new ResolvedColumn(column, untyped, valueFormat, qualified, leftPosition, rightPosition);
  }
}
