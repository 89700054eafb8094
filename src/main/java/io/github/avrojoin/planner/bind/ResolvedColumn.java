package io.github.avrojoin.planner.bind;

import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.table.SourceTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

  static ResolvedColumn computed(String name, ValueType type) {
    return new ResolvedColumn(
        Column.of(name, type.columnType()),
        type.isUntyped(),
        type.valueFormat(),
        List.of(),
        -1,
        -1);
  }

  static List<Column> plain(List<ResolvedColumn> columns) {
    return columns.stream().map(ResolvedColumn::column).toList();
  }

  /** The names that an expression over these rows may use. */
  static Expression.Scope scope(Relation rows) {
    return new Expression.Scope() {
      @Override
      public Optional<Node.Field> find(String name, int at) {
        int position = ResolvedColumn.find(name, rows.columns());
        return position < 0
            ? Optional.empty()
            : Optional.of(rows.columns().get(position).field(position, at));
      }

      @Override
      public String missing(String name) {
        return Names.missing(name, names(rows.columns()), rows.name());
      }
    };
  }

  Node.Field field(int position, int at) {
    return new Node.Field(at, position, untyped, valueFormat);
  }

  /** The same column, which also answers to these names. */
  ResolvedColumn qualifiedBy(List<String> more) {
    return new ResolvedColumn(
        column,
        untyped,
        valueFormat,
        Stream.concat(qualified.stream(), more.stream()).distinct().toList(),
        left,
        right);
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
