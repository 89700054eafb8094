package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.match.JoinSpec;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Gives single rows of an upsert's base the result's columns, and compares such rows. */
final class BaseRows {
  private final Row base;
  private final Row before;
  private final Row after;
  private final int baseFields;
  private final List<Recoder> contents;
  private final @Nullable TextEdits edits;
  private final ByteBuilder addedNulls = new ByteBuilder();
  private final ByteBuilder widened = new ByteBuilder();
  private final ByteBuilder first = new ByteBuilder();
  private final ByteBuilder second = new ByteBuilder();
  private final ByteSlice value = new ByteSlice();
  private final ByteSlice other = new ByteSlice();

  BaseRows(UpsertRows upsert, JoinSpec spec) {
    Schema shown = HiddenColumn.TEXT.cutFrom(spec.result());
    base = new Row(spec.left().payload());
    before = new Row(shown);
    after = new Row(shown);
    baseFields = HiddenColumn.TEXT.cutFrom(spec.left().payload()).getFields().size();
    contents = shown.getFields().stream().map(field -> ContentKey.of(field.schema())).toList();
    edits =
        HiddenColumn.TEXT.ends(spec.result())
            ? new TextEdits(shown, baseFields, upsert.computed())
            : null;
    shown.getFields().stream()
        .skip(baseFields)
        .forEach(field -> addedNulls.add(Types.encodedNull(field.schema())));
  }

  /** Null unless the result is text that keeps its spelling. */
  @Nullable TextEdits edits() {
    return edits;
  }

  /** The base's row with the result's visible columns, until the next call. */
  ByteSlice widen(ByteSlice row) {
    if (addedNulls.length() == 0 && edits == null) {
      return row;
    }
    widened.clear();
    widened.add(row.array, row.from, base.wrap(row).from(baseFields, value).from);
    widened.add(addedNulls);
    return widened.slice();
  }

  /** The whole row of the result for one that comes from no row of the base. */
  ByteSlice inserted(ByteSlice fresh) {
    return edits == null ? fresh : edits.inserted(fresh);
  }

  /** The same for one that was made of {@code stored}, which widens to {@code old}. */
  ByteSlice updated(ByteSlice stored, ByteSlice old, ByteSlice fresh) {
    return edits == null ? fresh : edits.updated(base.wrap(stored), old, fresh);
  }

  boolean haveSameContent(ByteSlice old, ByteSlice fresh) {
    before.wrap(old);
    after.wrap(fresh);
    for (int field = 0; field < contents.size(); field++) {
      if (before.field(field, value).compareWith(after.field(field, other)) != 0) {
        first.clear();
        second.clear();
        contents.get(field).recode(value, first);
        contents.get(field).recode(other, second);
        if (!value.set(first).sameAs(second)) {
          return false;
        }
      }
    }
    return true;
  }
}
