package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.stats.KeyObserver;
import java.io.IOException;

/** Accounts for the rows of an index, once the other side has passed. */
final class IndexAccount {
  private final RowIndex index;
  private final Hits hits;
  private final Side side;
  private final JoinEmitter emitter;
  private final PageCursor entry = new PageCursor();
  private final Flat keyBytes = new Flat();

  private final Keys keys = new Keys();

  /** The rows that have partners and share their key with no other, which most rows do. */
  private final Selection sole = new Selection();

  private final Selection others = new Selection();
  private final long[] partners;
  private final long[] entries;

  /** Storing what was read ahead makes those reads happen. */
  int touched;

  IndexAccount(RowIndex index, Hits hits, Side side, JoinEmitter emitter) {
    this.index = index;
    this.hits = hits;
    this.side = side;
    this.emitter = emitter;
    partners = new long[Math.min(index.size(), Batch.MOST_ROWS)];
    entries = new long[partners.length];
  }

  /** Takes the keys whose first rows are among these neighbours. */
  void add(int firstRow, int count) throws IOException {
    long mostPartners = divide(firstRow, count, emitter.onlyCountsMatches(side));
    emitter.joinStats().side(side).countMatched(sole.size());
    KeyObserver observer = emitter.keyObserver();
    if (sole.size() > 0 && observer.samplesMatchedKeys()) {
      System.arraycopy(index.addresses, firstRow, entries, 0, count);
      observer.sampleMatched(keys.of(index.keysAt(entries, count, keyBytes)), sole);
    }
    if (mostPartners > 1) {
      observer.matched(side, sole, partners, row -> index.read(firstRow + row, entry).key);
    }
    for (int i = 0; i < others.size(); i++) {
      entries[i] = index.addresses[firstRow + others.positions()[i]];
    }
    touched = index.touch(entries, others.size());
    for (int i = 0; i < others.size(); i++) {
      addKey(firstRow + others.positions()[i], partners[others.positions()[i]]);
    }
  }

  /** Tells the sole rows from the other first ones, and gives the most partners that a row has. */
  private long divide(int firstRow, int count, boolean onlyCounts) {
    int[] soleRows = sole.reset(count);
    others.reset(count);
    int soleCount = 0;
    long most = 0;
    for (int i = 0; i < count; i++) {
      partners[i] = hits.of(firstRow + i);
      most = Math.max(most, partners[i]);
      if (onlyCounts && partners[i] > 0 && index.next(firstRow + i) < 0) {
        soleRows[soleCount++] = i;
      } else if (index.isFirst(firstRow + i)) {
        others.add(i);
      }
    }
    sole.setSize(soleCount, false);
    return most;
  }

  private void addKey(int first, long otherRows) throws IOException {
    boolean onlyCounts = otherRows > 0 && emitter.onlyCountsMatches(side);
    long rows = 0;
    for (int row = first; row >= 0; row = index.next(row)) {
      rows++;
      if (otherRows == 0) {
        emitter.unmatched(side, index.read(row, entry).row);
      } else if (!onlyCounts) {
        emitter.matched(side, index.read(row, entry).row);
      }
    }
    emitter.joinStats().side(side).countMatched(onlyCounts ? rows : 0);
    emitter.key(index.read(first, entry).key, side, rows, otherRows);
  }
}
