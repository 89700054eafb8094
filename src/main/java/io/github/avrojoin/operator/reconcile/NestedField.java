package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads and replaces one field of encoded records, at any depth. */
final class NestedField {
  private final Schema outer;
  private final Schema record;
  private final int position;
  private final @Nullable NestedField inner;
  private final Row row;

  /** {@code outer} is a record, or a nullable one. */
  NestedField(Schema outer, List<Integer> path) {
    this.outer = outer;
    record = Types.valueType(outer);
    position = path.get(0);
    inner =
        path.size() == 1
            ? null
            : new NestedField(
                record.getFields().get(position).schema(), path.subList(1, path.size()));
    row = new Row(record);
  }

  /** Empty if the names lead to no field. */
  static Optional<NestedField> named(Schema outer, List<String> names) {
    List<Integer> path = new ArrayList<>();
    Schema type = outer;
    for (String name : names) {
      Schema record = Types.valueType(type);
      int position =
          Kind.of(record) == Kind.RECORD ? Names.find(name, Column.names(Column.of(record))) : -1;
      if (position < 0) {
        return Optional.empty();
      }
      path.add(position);
      type = record.getFields().get(position).schema();
    }
    return Optional.of(new NestedField(outer, path));
  }

  Column column() {
    return inner == null ? Column.of(record.getFields().get(position)) : inner.column();
  }

  /** The encoded field; null if a record around it is null. */
  @Nullable ByteSlice get(ByteSlice value) {
    if (!enter(value)) {
      return null;
    }
    ByteSlice field = row.field(position, new ByteSlice());
    return inner == null ? field : inner.get(field);
  }

  private boolean enter(ByteSlice value) {
    ByteSlice in = new ByteSlice().set(value);
    boolean present = !outer.isUnion() || !outer.getTypes().get(in.takeInt()).isNullable();
    row.wrap(in);
    return present;
  }

  /**
   * Appends the value with the field replaced. A null record around it gets what {@code fallback}
   * gives its other fields.
   */
  void set(
      @Nullable ByteSlice value,
      ByteSlice field,
      Function<Column, byte[]> fallback,
      ByteBuilder out) {
    boolean present = value != null && enter(value);
    if (outer.isUnion()) {
      out.addLong(outer.getTypes().indexOf(record));
    }
    for (Schema.Field each : record.getFields()) {
      ByteSlice own = present ? row.field(each.pos(), new ByteSlice()) : null;
      if (each.pos() != position) {
        (own == null ? ByteSlice.of(fallback.apply(Column.of(each))) : own).copyTo(out);
      } else if (inner == null) {
        field.copyTo(out);
      } else {
        inner.set(own, field, fallback, out);
      }
    }
  }
}
