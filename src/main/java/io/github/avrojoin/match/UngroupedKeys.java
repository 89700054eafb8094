package io.github.avrojoin.match;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.sort.KeyedSink;
import io.github.avrojoin.sort.Sorter;
import io.github.avrojoin.sort.Spill;
import java.io.IOException;

/**
 * Brings together the keys that found no partner, on a side that must be unique, to learn which of
 * them repeat.
 */
public final class UngroupedKeys implements KeyedSink {
  private final Sorter sorter;
  private final ByteBuilder current = new ByteBuilder();
  private long rows;

  public UngroupedKeys(Spill spill) {
    sorter = new Sorter(spill);
  }

  @Override
  public void accept(ByteSlice key, ByteSlice noRow) throws IOException {
    sorter.accept(key, noRow);
  }

  public void reportTo(JoinEmitter emitter, Side side) throws IOException {
    sorter.drainTo(
        (key, none) -> {
          if (!key.sameAs(current)) {
            report(emitter, side);
            key.copyTo(current);
          }
          rows++;
        });
    report(emitter, side);
  }

  private void report(JoinEmitter emitter, Side side) {
    if (rows > 0) {
      emitter.key(current.slice(), side, rows, 0);
    }
    current.clear();
    rows = 0;
  }
}
