package io.github.avrojoin.match;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;

/**
 * Brings together the keys that found no partner, on a side that must be unique, to learn which of
 * them repeat.
 */
public final class StrayKeys implements KeyedSink {
  private final Sorter sorter;
  private final Bytes current = new Bytes();
  private long rows;

  public StrayKeys(Spill spill) {
    sorter = new Sorter(spill);
  }

  @Override
  public void accept(Span key, Span noRow) throws IOException {
    sorter.accept(key, noRow);
  }

  public void reportTo(Outcomes outcomes, Side side) throws IOException {
    sorter.drainTo(
        (key, none) -> {
          if (!key.sameAs(current)) {
            report(outcomes, side);
            key.copyTo(current);
          }
          rows++;
        });
    report(outcomes, side);
  }

  private void report(Outcomes outcomes, Side side) {
    if (rows > 0) {
      outcomes.key(current.span(), side, rows, 0);
    }
    current.clear();
    rows = 0;
  }
}
