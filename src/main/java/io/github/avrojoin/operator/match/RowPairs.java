package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.RowSink;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Makes the result of a join from one pair of whole, encoded payloads at a time. */
public abstract class RowPairs implements ResultRows.Builder {
  private final RowEncoder lefts;
  private final RowEncoder rights;
  private final BatchingSink rows;
  private final ByteSlice left = new ByteSlice();
  private final ByteSlice right = new ByteSlice();

  protected RowPairs(JoinSpec spec, BatchSink result) {
    lefts = new RowEncoder(spec.left().payload());
    rights = new RowEncoder(spec.right().payload());
    rows = new BatchingSink(spec.result(), result);
  }

  /** Writes what becomes of a pair, or of a row whose partner is null. */
  protected abstract void emit(@Nullable ByteSlice left, @Nullable ByteSlice right)
      throws IOException;

  protected final RowSink result() {
    return rows;
  }

  @Override
  public final void emit(Pairs pairs) throws IOException {
    Flat leftRows = lefts.encode(pairs.rows(Side.LEFT));
    Flat rightRows = rights.encode(pairs.rows(Side.RIGHT));
    int[] leftPicks = pairs.picks(Side.LEFT).positions();
    int[] rightPicks = pairs.picks(Side.RIGHT).positions();
    for (int i = 0; i < pairs.size(); i++) {
      emit(
          leftPicks[i] < 0 ? null : leftRows.get(leftPicks[i], left),
          rightPicks[i] < 0 ? null : rightRows.get(rightPicks[i], right));
    }
    rows.flush();
  }
}
