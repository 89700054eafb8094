package io.github.avrojoin.match;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import java.io.IOException;

/** An as-of join over rows in the order of key and time. It holds one row: the latest right one. */
final class SortedAsOfJoin implements SortedJoin {
  private final AsOf condition;
  private final JoinEmitter emitter;
  private final ByteBuilder latestKey = new ByteBuilder();
  private final ByteBuilder latestRow = new ByteBuilder();
  private boolean tied;
  private long takers;

  SortedAsOfJoin(AsOf condition, JoinEmitter emitter) {
    this.condition = condition;
    this.emitter = emitter;
  }

  @Override
  public void accept(Side side, ByteSlice key, ByteSlice row) throws IOException {
    if (side == Side.RIGHT) {
      tied = key.sameAs(latestKey);
      finish();
      key.copyTo(latestKey);
      row.copyTo(latestRow);
    } else if (!condition.takes(emitter.spec(), key, latestKey.slice())) {
      emitter.ungrouped(side, key, row);
    } else if (tied) {
      throw AsOf.tie(emitter.spec(), latestKey.slice());
    } else {
      takers++;
      emitter.matched(side, row);
      emitter.pair(side, row, latestRow.slice());
    }
  }

  @Override
  public void finish() throws IOException {
    if (latestKey.length() > 0) {
      if (takers > 0) {
        emitter.matched(Side.RIGHT, latestRow.slice());
      } else {
        emitter.unmatched(Side.RIGHT, latestRow.slice());
      }
      emitter.key(latestKey.slice(), Side.RIGHT, 1, takers);
    }
    latestKey.clear();
    latestRow.clear();
    takers = 0;
  }
}
