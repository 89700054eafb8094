package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Constant;
import io.github.avrojoin.data.batch.EncodedRows;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.operator.match.JoinSpec;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows that changes have made among those of a batch of the base, which keep their order.
 */
final class RevisedBatch {
  private final BatchSink result;
  private final int baseFields;
  private final @Nullable TextEdits edits;
  private final List<Constant> addedNulls;

  /** For each row of the result, its row of the base. */
  private final Selection kept = new Selection();

  /** The rows of the result that are new. */
  private final Selection places = new Selection();

  private final Flat made = new Flat();
  private final EncodedRows madeRows;
  private final EncodedRows wholeRows;
  private final RowEncoder encoder;
  private final ColumnPatch wholePatch = new ColumnPatch();
  private final List<ColumnPatch> patches;
  private final Batch selected;
  private final Batch widened;
  private final Batch patched;

  RevisedBatch(JoinSpec spec, @Nullable TextEdits edits, BatchSink result) {
    this.result = result;
    this.edits = edits;
    Schema base = spec.left().payload();
    int width = spec.result().getFields().size();
    baseFields = HiddenColumn.TEXT.cutFrom(base).getFields().size();
    addedNulls =
        HiddenColumn.TEXT.cutFrom(spec.result()).getFields().stream()
            .skip(baseFields)
            .map(field -> Constant.ofNull(field.schema()))
            .toList();
    madeRows = new EncodedRows(spec.result());
    wholeRows = new EncodedRows(spec.result());
    encoder = new RowEncoder(spec.result());
    patches = Stream.generate(ColumnPatch::new).limit(width).toList();
    selected = new Batch(base.getFields().size());
    widened = new Batch(width);
    patched = new Batch(width);
  }

  /** Writes rows that no change touches, in the vectors that they came in. */
  void pass(Batch base) throws IOException {
    result.accept(widen(base));
  }

  /** Starts a batch of at most so many rows. */
  void start(int rows) {
    kept.reset(rows);
    places.reset(0);
    made.reset(rows, false);
  }

  /** Adds the rows of the base that a range of picks names. */
  void keep(Selection picks, int from, int to) {
    System.arraycopy(picks.positions(), from, kept.positions(), kept.size(), to - from);
    kept.setSize(kept.size() + to - from, false);
  }

  /** Adds an encoded row of the result, in the place of one of the base or of none. */
  void put(int baseRow, ByteSlice row) {
    made.setBytes(places.size(), row);
    places.add(kept.size());
    // Any row can hold an inserted one's place.
    kept.add(Math.max(0, baseRow));
  }

  void finish(Batch base) throws IOException {
    made.truncate(places.size());
    if (kept.size() == 0) {
      return;
    }
    if (places.size() == kept.size()) {
      result.accept(madeRows.of(made));
      return;
    }
    Batch rows = widen(kept.isAllOf(base.size()) ? base : selected.select(base, kept));
    result.accept(
        places.size() == 0
            ? rows
            : PickedRows.isEncoded(rows)
                ? wholeRows.of(wholePatch.apply(encoder.encode(rows), places, made).flat())
                : patchColumns(rows));
  }

  private Batch patchColumns(Batch rows) {
    Batch values = madeRows.of(made);
    patched.reset(rows.size());
    for (int i = 0; i < patches.size(); i++) {
      patched.set(i, patches.get(i).apply(rows.column(i), places, values.column(i).flat()));
    }
    return patched;
  }

  /** The base's rows with the result's columns. */
  private Batch widen(Batch base) {
    if (addedNulls.isEmpty() && edits == null) {
      return base;
    }
    widened.reset(base.size());
    for (int i = 0; i < baseFields; i++) {
      widened.set(i, base.column(i));
    }
    for (int i = 0; i < addedNulls.size(); i++) {
      widened.set(baseFields + i, addedNulls.get(i).sized(base.size()));
    }
    if (edits != null) {
      widened.set(widened.width() - 1, edits.untouched(base.column(baseFields).flat()));
    }
    return widened;
  }
}
