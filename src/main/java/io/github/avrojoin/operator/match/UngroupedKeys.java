package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.stats.KeyObserver;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Brings together the keys that found no partner, on a side that must be unique, to learn which of
 * them repeat. Those of one hash partition are hashed if they fit in memory, and else sorted.
 */
public final class UngroupedKeys implements KeysSink {
  private static final ByteSlice NO_ROW = new ByteSlice();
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
  public void accept(Keys keys, Selection unmatched) throws IOException {
    for (int i = 0; i < unmatched.size(); i++) {
      PageCursor.append(keys.key(unmatched.positions()[i], cursor.key), NO_ROW, held);
    }
    added(unmatched.size());
  }

  /** Takes a page of keys with empty rows. */
  public void accept(Page keys) throws IOException {
    keys.entries().copyTo(held);
    added(keys.rows());
  }

  private void added(int count) throws IOException {
    rows += count;
    if (sorter == null
        && RowIndex.heapBytes(held.length(), rows)
            > Math.min(spill.budget(), Integer.MAX_VALUE / 2)) {
      sorter = new Sorter(spill);
    }
    if (sorter != null) {
      cursor.over(held.slice()).forEach(sorter);
      held.clear();
    }
  }

  public void reportTo(KeyObserver observer, Side side) throws IOException {
    long heldRows = rows;
    rows = 0;
    if (sorter == null) {
      reportHeld(Page.of(held, (int) heldRows), observer, side);
    } else {
      sorter.drainTo(
          (key, none) -> {
            if (!key.sameAs(current)) {
              report(observer, side);
              key.copyTo(current);
            }
            rows++;
          });
      report(observer, side);
    }
    held.clear();
    sorter = null;
  }

  private void reportHeld(Page keys, KeyObserver observer, Side side) {
    HashTable table = new HashTable(List.of(keys));
    for (int first = 0; first < table.size(); first++) {
      if (table.isFirst(first)) {
        long count = 0;
        for (int row = first; row >= 0; row = table.next(row)) {
          count++;
        }
        observer.unmatched(side, table.read(first, cursor).key, count);
      }
    }
  }

  private void report(KeyObserver observer, Side side) {
    if (rows > 0) {
      observer.unmatched(side, current.slice(), rows);
    }
    current.clear();
    rows = 0;
  }
}
