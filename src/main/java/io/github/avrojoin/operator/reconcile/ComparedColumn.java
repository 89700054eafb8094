package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.key.CellKey;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Encodings;
import io.github.avrojoin.data.row.Row;
import java.io.Serializable;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A column that both tables of a diff have, and how the cells of each side's payload are read. */
public record ComparedColumn(String name, CellKey old, CellKey fresh, @Nullable Tolerance tolerance)
    implements Serializable {
  /** What says whether an old and a new row are equal in it, for one thread. */
  BiPredicate<Row, Row> bind(Schema oldRows, Schema newRows) {
    boolean alike = isAlike(oldRows, newRows);
    int oldField = old.field();
    int newField = fresh.field();
    BiConsumer<Row, ByteBuilder> oldKeys = old.bind(oldRows);
    BiConsumer<Row, ByteBuilder> newKeys = fresh.bind(newRows);
    ByteSlice a = new ByteSlice();
    ByteSlice b = new ByteSlice();
    ByteBuilder oldKey = new ByteBuilder();
    ByteBuilder newKey = new ByteBuilder();
    return (oldRow, newRow) -> {
      if (alike && oldRow.field(oldField, a).compareWith(newRow.field(newField, b)) == 0) {
        return true;
      }
      oldKey.clear();
      newKey.clear();
      oldKeys.accept(oldRow, oldKey);
      newKeys.accept(newRow, newKey);
      return a.set(oldKey).sameAs(newKey)
          || (tolerance != null
              && KeyBytes.isFiniteNumber(oldKey.array(), 0)
              && KeyBytes.isFiniteNumber(newKey.array(), 0)
              && tolerance.allows(
                  KeyBytes.number(oldKey.array(), 0), KeyBytes.number(newKey.array(), 0)));
    };
  }

  /** Whether the same bytes are the same value on both sides. */
  boolean isAlike(Schema oldRows, Schema newRows) {
    return Encodings.prefix(
            oldRows.getFields().get(old.field()).schema(),
            newRows.getFields().get(fresh.field()).schema())
        .filter(prefix -> prefix.length == 0)
        .isPresent();
  }
}
