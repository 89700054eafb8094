package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.RowBuffer;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;

/**
 * A range join over rows in order. It holds the ranges that have started, until a point is past
 * them.
 */
final class SortedRangeJoin implements SortedJoin {
  private final Range condition;
  private final JoinEmitter emitter;
  private final ByteBuilder entry = new ByteBuilder();
  private final PageCursor range = new PageCursor();
  private final ByteSlice start = new ByteSlice();

  /** Each entry is whether the range has met a point, and then its key and row. */
  private RowBuffer started;

  private RowBuffer spare;

  SortedRangeJoin(Range condition, JoinEmitter emitter, Spill spill) {
    this.condition = condition;
    this.emitter = emitter;
    started = new RowBuffer(spill.shared(2));
    spare = new RowBuffer(spill.shared(2));
  }

  @Override
  public void accept(Side side, ByteSlice key, ByteSlice row) throws IOException {
    if (side == Side.RIGHT) {
      keep(key, row, false, started);
      return;
    }
    int equalParts = emitter.spec().equalParts();
    boolean matched = false;
    for (ByteSlice held = started.first(); held != null; held = started.next()) {
      boolean hasMet = read(held);
      if (!condition.reaches(range.key, key, equalParts)) {
        emitter.settled(Side.RIGHT, range.key, range.row, hasMet ? 1 : 0);
        continue;
      }
      boolean holds =
          condition.holdsStart()
              || KeyBytes.prefix(range.key, equalParts + 1, start).compareWith(key) != 0;
      if (holds && emitter.spec().emitsPairs()) {
        emitter.pair(Side.LEFT, row, range.row);
      }
      matched |= holds;
      keep(range.key, range.row, hasMet || holds, spare);
    }
    RowBuffer emptied = started;
    emptied.clear();
    started = spare;
    spare = emptied;
    if (matched) {
      emitter.matched(Side.LEFT, row);
    } else {
      emitter.ungrouped(Side.LEFT, key, row);
    }
  }

  private void keep(ByteSlice key, ByteSlice row, boolean hasMet, RowBuffer buffer)
      throws IOException {
    entry.clear();
    entry.add(hasMet ? 1 : 0);
    PageCursor.append(key, row, entry);
    buffer.add(entry.slice());
  }

  private boolean read(ByteSlice held) {
    range.at(held.array, held.from + 1);
    return held.array[held.from] != 0;
  }

  @Override
  public void finish() throws IOException {
    for (ByteSlice held = started.first(); held != null; held = started.next()) {
      boolean hasMet = read(held);
      emitter.settled(Side.RIGHT, range.key, range.row, hasMet ? 1 : 0);
    }
    started.clear();
  }

  @Override
  public void close() throws IOException {
    started.clear();
    spare.clear();
  }
}
