package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A key's column on one side, found by its typed name.
 *
 * @param path its position, then those within nested records
 * @param top the column that is it, or holds it
 */
record KeyRef(String typed, String owner, List<Integer> path, ResolvedColumn top, Schema type) {
  static KeyRef resolve(String typed, Relation rows) {
    return resolve(typed, rows.columns(), rows.name());
  }

  static KeyRef resolve(String typed, List<ResolvedColumn> columns, String owner) {
    return find(typed, columns, owner)
        .orElseThrow(
            () -> Problem.invalid(Names.missing(typed, ResolvedColumn.names(columns), owner)));
  }

  /** Empty if no column has the name, or a start of it. */
  static Optional<KeyRef> find(String typed, List<ResolvedColumn> columns, String owner) {
    int whole = ResolvedColumn.find(typed, columns);
    if (whole >= 0) {
      return Optional.of(
          new KeyRef(
              typed,
              owner,
              List.of(whole),
              columns.get(whole),
              columns.get(whole).column().type()));
    }
    for (int dot = typed.lastIndexOf('.'); dot > 0; dot = typed.lastIndexOf('.', dot - 1)) {
      int top = ResolvedColumn.find(typed.substring(0, dot), columns);
      if (top >= 0) {
        List<Integer> path = new ArrayList<>(List.of(top));
        Column column = columns.get(top).column();
        for (String part : typed.substring(dot + 1).split("\\.", -1)) {
          Schema record = Types.valueType(column.type());
          if (record.getType() != Schema.Type.RECORD) {
            throw Problem.invalid(
                Message.of(
                    "{} leads into {} of {}, which is {}, not a record.{}",
                    Display.quote(typed),
                    Display.quote(column.name()),
                    owner,
                    Types.describe(record),
                    wayInto(record, column.name() + "." + part)));
          }
          List<Column> fields = Column.of(record);
          path.add(
              Names.require(
                  part, Column.names(fields), "The record " + column.name() + " of " + owner));
          column = fields.get(path.get(path.size() - 1));
        }
        return Optional.of(
            new KeyRef(typed, owner, List.copyOf(path), columns.get(top), column.type()));
      }
    }
    return Optional.empty();
  }

  private static Message wayInto(Schema type, String path) {
    return switch (Kind.of(type)) {
      case ARRAY ->
          Message.of(
              "\n"
                  + "After --unnest, or its form for one table, each element is a row, and the path"
                  + " is {}.",
              Display.visible(path));
      case STRING ->
          Message.of(
              "\n"
                  + "In JSON, what is null or empty in every row is taken for a string. A --schema"
                  + " gives it its type.");
      default -> Message.NONE;
    };
  }

  /** A field of the record that this is. */
  KeyRef inner(Schema.Field field) {
    return new KeyRef(
        typed + "." + Column.of(field).name(),
        owner,
        Stream.concat(path.stream(), Stream.of(field.pos())).toList(),
        top,
        field.schema());
  }

  /** The exact names of the fields that lead to it from its column. */
  List<String> fieldNames() {
    List<String> names = new ArrayList<>();
    Column column = top.column();
    for (int field : path.subList(1, path.size())) {
      column = Column.of(Types.valueType(column.type()).getFields().get(field));
      names.add(column.name());
    }
    return names;
  }

  Expression expression() {
    return Expression.path(typed, top.field(path.get(0), 0), fieldNames());
  }

  /** The column as a sort takes it, where untyped text may hold anything. */
  OrderColumn sorting(boolean descending) {
    requireOrder();
    return new OrderColumn(typed, column(KeyNormalization.EXACT, null), descending, untyped());
  }

  /** The column as it picks a latest row, where untyped text must be all numbers or all times. */
  OrderColumn ranking(boolean descending) {
    requireOrder();
    return new OrderColumn(
        typed,
        column(KeyNormalization.EXACT, untyped() ? KeySpec.numberOrTimestamp() : null),
        descending,
        false);
  }

  private void requireOrder() {
    if (KeyDomain.of(type).isEmpty()) {
      throw Problem.invalid(this + " has no order. A dotted path reaches into a record.");
    }
  }

  KeyDomain domain() {
    return KeyDomain.of(type)
        .orElseThrow(
            () ->
                Problem.invalid(
                    this
                        + " cannot be a key. A key is a single value, such as a number, text or"
                        + " date; a dotted path reaches into a record."));
  }

  /** Whether it is a date, and another a timestamp. */
  boolean isDateBeside(KeyRef other) {
    Kind theirs = Kind.of(Types.valueType(other.type));
    return Kind.of(Types.valueType(type)) == Kind.DATE
        && (theirs == Kind.TIMESTAMP || theirs == Kind.LOCAL_TIMESTAMP);
  }

  boolean untyped() {
    return top.untyped();
  }

  KeyColumn column(KeyNormalization normalization, @Nullable Schema readAs) {
    return new KeyColumn(path, normalization, readAs, top.valueFormat());
  }

  @Override
  public String toString() {
    return Display.quote(typed) + " of " + owner + " (" + Types.describe(type) + ")";
  }
}
