package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings together the keys that found no partner, on a side that must be unique, to learn which of
 * them repeat. Those of one hash partition are hashed if they fit in memory, and else sorted.
 */
public final class UngroupedKeys implements KeyedSink {
  private final Spill spill;
  private final ByteBuilder held = new ByteBuilder();
  private final ByteBuilder current = new ByteBuilder();
  private final PageCursor cursor = new PageCursor();
  private @Nullable Sorter sorter;
  private long rows;

  public UngroupedKeys(Spill spill) {
    this.spill = spill.shared(2);
  }

  @Override
  public void accept(ByteSlice key, ByteSlice noRow) throws IOException {
    if (sorter != null) {
      sorter.accept(key, noRow);
      return;
    }
    PageCursor.append(key, noRow, held);
    if (RowIndex.heapBytes(held.length(), ++rows)
        > Math.min(spill.budget(), Integer.MAX_VALUE / 2)) {
      sorter = new Sorter(spill);
      cursor.over(held.slice()).forEach(sorter);
    }
  }

  public void reportTo(JoinEmitter emitter, Side side) throws IOException {
    long heldRows = rows;
    rows = 0;
    if (sorter == null) {
      reportHeld(Page.of(held, (int) heldRows), emitter, side);
    } else {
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
    held.clear();
    sorter = null;
  }

  private void reportHeld(Page keys, JoinEmitter emitter, Side side) {
    HashTable table = new HashTable(List.of(keys));
    for (int first = 0; first < table.size(); first++) {
      if (table.isFirst(first)) {
        long count = 0;
        for (int row = first; row >= 0; row = table.next(row)) {
          count++;
        }
        emitter.key(table.read(first, cursor).key, side, count, 0);
      }
    }
  }

  private void report(JoinEmitter emitter, Side side) {
    if (rows > 0) {
      emitter.key(current.slice(), side, rows, 0);
    }
    current.clear();
    rows = 0;
  }
}
