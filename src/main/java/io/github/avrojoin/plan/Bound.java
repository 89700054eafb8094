package io.github.avrojoin.plan;

import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.value.Spelling;
import java.util.List;
import java.util.Optional;

/**
 * A column of the result so far.
 *
 * @param untyped whether it is text that no type was given for
 * @param spelling how its table writes dates and numbers
 * @param qualified its names of the form {@code TABLE.column}
 * @param left its position on the left side of the step that made it, or -1
 * @param right its position on the right side, or -1
 */
public record Bound(
    Column column,
    boolean untyped,
    Spelling spelling,
    List<String> qualified,
    int left,
    int right) {
  public static List<Bound> of(SourceTable table, Optional<String> tableName) {
    return table.columns().stream()
        .map(
            column ->
                new Bound(
                    column,
                    table.scan().untyped().contains(column.name()),
                    table.scan().spelling(),
                    tableName.map(name -> name + "." + column.name()).stream().toList(),
                    -1,
                    -1))
        .toList();
  }

  public static List<String> names(List<Bound> columns) {
    return columns.stream().map(bound -> bound.column.name()).toList();
  }

  /** The position of the column that a typed name means, or -1. */
  public static int find(String typed, List<Bound> columns) {
    int found = Names.find(typed, names(columns));
    for (int i = 0; found < 0 && i < columns.size(); i++) {
      Bound candidate = columns.get(i);
      found = Names.find(typed, candidate.qualified) >= 0 ? i : -1;
    }
    return found;
  }

  public static int require(String typed, List<Bound> columns, String owner) {
    int found = find(typed, columns);
    return found >= 0 ? found : Names.require(typed, names(columns), owner);
  }

  public Bound as(Column other) {
    return new Bound(other, untyped, spelling, qualified, left, right);
  }

  public Bound from(int leftPosition, int rightPosition) {
    return new Bound(column, untyped, spelling, qualified, leftPosition, rightPosition);
  }
}
