package io.github.avrojoin.match;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;

/** An as-of join over rows in the order of key and time. It holds one row: the latest right one. */
public final class SortedAsOfJoin implements SortedJoin {
  private final AsOf condition;
  private final Outcomes outcomes;
  private final Bytes latestKey = new Bytes();
  private final Bytes latestRow = new Bytes();
  private boolean tied;
  private long takers;

  public SortedAsOfJoin(AsOf condition, Outcomes outcomes) {
    this.condition = condition;
    this.outcomes = outcomes;
  }

  @Override
  public void accept(Side side, Span key, Span row) throws IOException {
    if (side == Side.RIGHT) {
      tied = key.sameAs(latestKey);
      finish();
      key.copyTo(latestKey);
      row.copyTo(latestRow);
    } else if (!condition.takes(outcomes.rules(), key, latestKey.span())) {
      outcomes.stray(side, key, row);
    } else if (tied) {
      throw AsOf.tie(outcomes.rules(), latestKey.span());
    } else {
      takers++;
      outcomes.matched(side, row);
      outcomes.pair(side, row, latestRow.span());
    }
  }

  @Override
  public void finish() throws IOException {
    if (latestKey.length() > 0) {
      if (takers > 0) {
        outcomes.matched(Side.RIGHT, latestRow.span());
      } else {
        outcomes.unmatched(Side.RIGHT, latestRow.span());
      }
      outcomes.key(latestKey.span(), Side.RIGHT, 1, takers);
    }
    latestKey.clear();
    latestRow.clear();
    takers = 0;
  }
}
