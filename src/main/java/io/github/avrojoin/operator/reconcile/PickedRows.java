package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.EncodedRows;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Span;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.Pairs;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One side's rows of a few pairs, encoded for work on a whole row at a time. */
final class PickedRows {
  private final Side side;
  private final RowEncoder encoder;
  private final Batch selected;
  private final Selection present = new Selection();
  private final Selection places = new Selection();
  private final ByteSlice view = new ByteSlice();
  private Flat encoded = new Flat();

  PickedRows(JoinSpec spec, Side side) {
    this.side = side;
    Schema payload = spec.side(side).payload();
    encoder = new RowEncoder(payload);
    selected = new Batch(payload.getFields().size());
  }

  /** Takes those of the pairs at some positions. */
  void pick(Pairs pairs, Selection wanted) {
    int[] picks = pairs.picks(side).positions();
    present.reset(wanted.size());
    places.reset(wanted.size());
    for (int i = 0; i < wanted.size(); i++) {
      int row = picks[wanted.positions()[i]];
      places.add(row < 0 ? Selection.ABSENT : present.size());
      if (row >= 0) {
        present.add(row);
      }
    }
    if (present.size() > 0) {
      encoded = encoder.encode(selected.select(pairs.rows(side), present));
    }
  }

  /** The row of the nth pair that was picked, until the next call; null if it is absent. */
  @Nullable ByteSlice get(int nth) {
    return places.isAbsent(nth) ? null : encoded.get(places.positions()[nth], view);
  }

  /** Whether a batch still lies in Avro's encoding, so that whole rows cost less than columns. */
  static boolean isEncoded(Batch rows) {
    return rows.width() > 0
        && rows.column(0) instanceof Span span
        && span.source() instanceof EncodedRows;
  }
}
