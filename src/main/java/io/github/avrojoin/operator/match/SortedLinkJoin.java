package io.github.avrojoin.operator.match;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.RowBuffer;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;

/**
 * Joins right rows in key order with left rows that come under the keys of their partners, as
 * {@link LinkedRows} gives them. Such a row may come several times, so it has been counted before.
 */
final class SortedLinkJoin implements SortedJoin {
  private final JoinEmitter emitter;
  private final RowBuffer rights;
  private final ByteBuilder key = new ByteBuilder();
  private long lefts;

  SortedLinkJoin(JoinEmitter emitter, Spill spill) {
    this.emitter = emitter;
    rights = new RowBuffer(spill);
  }

  @Override
  public void accept(Side side, ByteSlice rowKey, ByteSlice row) throws IOException {
    if (!rowKey.sameAs(key)) {
      finish();
      rowKey.copyTo(key);
    }
    if (side == Side.RIGHT) {
      rights.add(row);
      return;
    }
    if (rights.size() == 0) {
      throw Problem.failed(
          "A similar row was gone when its table was read again, so nothing was published.");
    }
    lefts++;
    for (ByteSlice right = emitter.spec().emitsPairs() ? rights.first() : null;
        right != null;
        right = rights.next()) {
      emitter.pair(Side.LEFT, row, right);
    }
  }

  @Override
  public void finish() throws IOException {
    for (ByteSlice right = rights.first(); right != null; right = rights.next()) {
      emitter.settled(Side.RIGHT, key.slice(), right, lefts);
    }
    rights.clear();
    key.clear();
    lefts = 0;
  }

  @Override
  public void close() throws IOException {
    rights.clear();
  }
}
