package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.TextEdit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Ends each row of a result in its {@link TextEdit}, so that text is written again only where it
 * has changed.
 */
final class TextEdits {
  private final List<String> names;
  private final int baseFields;
  private final Set<Integer> computed;
  private final Row old;
  private final Row fresh;
  private final ByteSlice a = new ByteSlice();
  private final ByteSlice b = new ByteSlice();
  private final ByteBuilder edit = new ByteBuilder();
  private final ByteBuilder out = new ByteBuilder();
  private final Flat untouched = new Flat();

  TextEdits(Schema shown, int baseFields, Set<Integer> computed) {
    names = Column.names(Column.of(shown));
    this.baseFields = baseFields;
    this.computed = computed;
    old = new Row(shown);
    fresh = new Row(shown);
  }

  ByteSlice inserted(ByteSlice row) {
    out.clear();
    row.copyTo(out);
    out.addLong(0);
    return out.slice();
  }

  ByteSlice updated(Row base, ByteSlice before, ByteSlice after) {
    List<String> changed = new ArrayList<>();
    old.wrap(before);
    fresh.wrap(after);
    boolean same = computed.isEmpty() && before.compareWith(after) == 0;
    for (int field = 0; !same && field < names.size(); field++) {
      if (computed.contains(field) || old.field(field, a).compareWith(fresh.field(field, b)) != 0) {
        changed.add(names.get(field));
      }
    }
    base.from(baseFields, a).takeInt();
    edit.clear();
    new TextEdit(a.takeSized(b), names.size() - baseFields, changed).write(edit);
    out.clear();
    after.copyTo(out);
    out.addLong(1);
    edit.slice().copySizedTo(out);
    return out.slice();
  }

  /** The edits of rows that no change touches, given their stored texts. */
  Flat untouched(Flat stored) {
    List<String> changed =
        IntStream.range(0, names.size()).filter(computed::contains).mapToObj(names::get).toList();
    untouched.reset(stored.size(), false);
    for (int row = 0; row < stored.size(); row++) {
      new TextEdit(stored.get(row, a), names.size() - baseFields, changed)
          .write(untouched.start(row));
      untouched.end(row);
    }
    return untouched;
  }
}
