package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.operator.sort.PageCursor;
import java.io.IOException;

/**
 * Streams the rows of one side past an index of the other, and counts the hits of each indexed key.
 */
public final class IndexJoin implements KeyedSink {
  private static final int GROUP_ROWS = 64;
  private static final int GROUP_BYTES = 64 << 10;

  private final RowIndex index;
  private final Side buildSide;
  private final Side probeSide;
  private final JoinEmitter emitter;
  private final boolean emitsPairs;
  private final long[] hits;
  private final PageCursor partner = new PageCursor();
  private final ByteBuilder group = new ByteBuilder();
  private final PageCursor member = new PageCursor();
  private final long[] hashes = new long[GROUP_ROWS];
  private final int[] guesses = new int[GROUP_ROWS];
  private int waiting;

  @SuppressWarnings("unused") // Storing it makes the reads happen.
  private long touched;

  public IndexJoin(RowIndex index, Side buildSide, JoinEmitter emitter) {
    this.index = index;
    this.buildSide = buildSide;
    this.emitter = emitter;
    probeSide = buildSide.other();
    emitsPairs = emitter.spec().emitsPairs();
    hits = new long[index.size()];
  }

  @Override
  public void accept(ByteSlice key, ByteSlice row) throws IOException {
    PageCursor.append(key, row, group);
    hashes[waiting++] = Hashes.of(key);
    if (waiting == GROUP_ROWS || group.length() > GROUP_BYTES) {
      flush();
    }
  }

  /**
   * Joins the rows that are waiting. A lookup in a large index waits for memory several times; in
   * these tight loops, the waits of a whole group overlap.
   */
  public void flush() throws IOException {
    long sum = 0;
    for (int i = 0; i < waiting; i++) {
      sum += index.touchSlot(hashes[i]);
    }
    for (int i = 0; i < waiting; i++) {
      guesses[i] = index.guess(hashes[i]);
    }
    for (int i = 0; i < waiting; i++) {
      if (guesses[i] >= 0) {
        sum += index.touch(guesses[i]) + hits[guesses[i]];
      }
    }
    touched = sum;
    member.over(group.slice());
    for (int i = 0; member.next(); i++) {
      join(member.key, hashes[i], member.row);
    }
    group.clear();
    waiting = 0;
  }

  private void join(ByteSlice key, long hash, ByteSlice row) throws IOException {
    int found = index.find(key, hash, partner);
    if (found < 0) {
      emitter.ungrouped(probeSide, key, row);
      return;
    }
    emitter.matched(probeSide, row);
    for (; found >= 0; found = index.findAnother(found, key, partner)) {
      hits[found]++;
      if (emitsPairs) {
        emitter.pair(probeSide, row, partner.row);
        for (int more = index.next(found); more >= 0; more = index.next(more)) {
          emitter.repeats(buildSide, key);
          emitter.pair(probeSide, row, index.read(more, partner).row);
        }
      }
    }
  }

  /**
   * How many probe rows found each indexed row first. Tasks that share an index add theirs up
   * before finishing.
   */
  public long[] hits() {
    return hits;
  }

  /** Accounts for the keys whose first row lies in this range, once no more hits can come. */
  public void finish(int fromRow, int toRow) throws IOException {
    for (int first = fromRow; first < toRow; first++) {
      if (index.isFirst(first)) {
        long rows = 0;
        for (int row = first; row >= 0; row = index.next(row)) {
          rows++;
          if (hits[first] > 0) {
            emitter.matched(buildSide, index.read(row, partner).row);
          } else {
            emitter.unmatched(buildSide, index.read(row, partner).row);
          }
        }
        emitter.key(partner.key, buildSide, rows, hits[first]);
      }
    }
  }
}
