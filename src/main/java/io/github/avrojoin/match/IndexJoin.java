package io.github.avrojoin.match;

import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;

/**
 * Streams the rows of one side past an index of the other, and counts the hits of each indexed key.
 */
public final class IndexJoin implements KeyedSink {
  private static final int GROUP_ROWS = 64;
  private static final int GROUP_BYTES = 64 << 10;

  private final RowIndex index;
  private final Side built;
  private final Side streamed;
  private final Outcomes outcomes;
  private final boolean emitsPairs;
  private final long[] hits;
  private final Entries partner = new Entries();
  private final Bytes group = new Bytes();
  private final Entries member = new Entries();
  private final long[] hashes = new long[GROUP_ROWS];
  private final int[] guesses = new int[GROUP_ROWS];
  private int waiting;

  @SuppressWarnings("unused") // Storing it makes the reads happen.
  private long touched;

  public IndexJoin(RowIndex index, Side built, Outcomes outcomes) {
    this.index = index;
    this.built = built;
    this.outcomes = outcomes;
    streamed = built.other();
    emitsPairs = outcomes.rules().emitsPairs();
    hits = new long[index.size()];
  }

  @Override
  public void accept(Span key, Span row) throws IOException {
    Entries.append(key, row, group);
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
    for (int i = 0; i < waiting; i++) {
      guesses[i] = index.guess(hashes[i]);
    }
    long sum = 0;
    for (int i = 0; i < waiting; i++) {
      if (guesses[i] >= 0) {
        sum += index.touch(guesses[i]) + hits[guesses[i]];
      }
    }
    touched = sum;
    member.over(group.span());
    for (int i = 0; member.next(); i++) {
      join(member.key, hashes[i], member.row);
    }
    group.clear();
    waiting = 0;
  }

  private void join(Span key, long hash, Span row) throws IOException {
    int found = index.find(key, hash, partner);
    if (found < 0) {
      outcomes.stray(streamed, key, row);
      return;
    }
    hits[found]++;
    outcomes.matched(streamed, row);
    if (emitsPairs) {
      outcomes.pair(streamed, row, partner.row);
      for (int more = index.next(found); more >= 0; more = index.next(more)) {
        outcomes.pair(streamed, row, index.read(more, partner).row);
      }
    }
  }

  /**
   * How many streamed rows found each indexed row first. Tasks that share an index add theirs up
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
            outcomes.matched(built, index.read(row, partner).row);
          } else {
            outcomes.unmatched(built, index.read(row, partner).row);
          }
        }
        outcomes.key(partner.key, built, rows, hits[first]);
      }
    }
  }
}
