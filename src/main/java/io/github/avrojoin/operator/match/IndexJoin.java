package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.EncodedRows;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import java.io.IOException;

/**
 * Streams the batches of one side past an index of the other, and counts the hits of each indexed
 * key.
 */
public final class IndexJoin {
  private final Side buildSide;
  private final Side probeSide;
  private final JoinEmitter emitter;
  private final boolean emitsPairs;
  private final boolean emitsMatched;
  private final boolean emitsUnmatched;
  private final Lookup lookup = new Lookup();
  private final Selection unmatched = new Selection();
  private final Selection probePicks = new Selection();
  private final Selection partnerPicks = new Selection();
  private final Flat payloads = new Flat();
  private final EncodedRows partners;

  /** The pairs that wait to be emitted: a row of the batch, and an address in the index or -1. */
  private final int[] probeRows;

  private final long[] buildRows;
  private final int[] payloadStarts;
  private final int[] payloadEnds;
  private RowIndex index;
  private Hits hits;

  public IndexJoin(RowIndex index, Side buildSide, JoinEmitter emitter) {
    this.index = index;
    this.buildSide = buildSide;
    this.emitter = emitter;
    probeSide = buildSide.other();
    emitsPairs = emitter.spec().emitsPairs();
    emitsMatched = emitter.emitsAlone(probeSide, true);
    emitsUnmatched = emitter.emitsAlone(probeSide, false);
    partners = new EncodedRows(emitter.spec().side(buildSide).payload());
    probeRows = new int[emitter.spec().pairsInBatch()];
    buildRows = new long[probeRows.length];
    payloadStarts = new int[probeRows.length];
    payloadEnds = new int[probeRows.length];
    hits = new Hits(index.size());
  }

  /** Goes on with another index, once this one is finished. */
  void replaceIndex(RowIndex next) {
    index = next;
    hits = new Hits(next.size());
  }

  /** Joins a batch of payloads, in their order. */
  public void probe(Keys keys, Batch rows) throws IOException {
    lookup.makeRoom(rows.size());
    index.find(keys, lookup);
    countHits(rows.size());
    if (unmatched.size() == rows.size()) {
      emitter.unmatched(probeSide, keys, rows, unmatched);
      return;
    }
    if (emitsPairs || emitsMatched || emitsUnmatched) {
      pair(keys, rows);
    }
    if (!emitsPairs) {
      countOtherHits(keys);
    }
    emitter.probed(probeSide, keys, rows, unmatched);
  }

  private void countHits(int count) {
    int[] found = lookup.found;
    int[] missed = unmatched.reset(count);
    Hits counts = hits;
    int misses = 0;
    for (int i = 0; i < count; i++) {
      if (found[i] < 0) {
        missed[misses++] = i;
      } else {
        counts.count(found[i]);
      }
    }
    unmatched.setSize(misses, false);
  }

  private void countOtherHits(Keys keys) {
    for (int i = 0; i < keys.size(); i++) {
      for (int found = lookup.found[i];
          found >= 0 && (found = index.findAnother(found, keys, i, lookup.cursor)) >= 0; ) {
        hits.count(found);
      }
    }
  }

  private void pair(Keys keys, Batch rows) throws IOException {
    int[] found = lookup.found;
    int waiting = 0;
    for (int i = 0, count = rows.size(); i < count; i++) {
      int first = found[i];
      if (waiting == probeRows.length) {
        waiting = emit(rows, waiting);
      }
      probeRows[waiting] = i;
      buildRows[waiting] = emitsPairs ? lookup.addresses[i] : -1;
      waiting += (first < 0 ? emitsUnmatched : emitsPairs || emitsMatched) ? 1 : 0;
      if (first >= 0 && emitsPairs && index.mayHaveMore(first)) {
        waiting = pairWithOthers(keys, rows, i, waiting);
      }
    }
    emit(rows, waiting);
  }

  /** Pairs a row with its partners after the first. */
  private int pairWithOthers(Keys keys, Batch rows, int row, int waiting) throws IOException {
    if (index.next(lookup.found[row]) >= 0) {
      emitter.repeats(buildSide, keys, row);
    }
    for (int found = lookup.found[row], partner = found; ; ) {
      partner = index.next(partner);
      if (partner < 0) {
        found = index.findAnother(found, keys, row, lookup.cursor);
        if (found < 0) {
          return waiting;
        }
        hits.count(found);
        partner = found;
      }
      if (waiting == probeRows.length) {
        waiting = emit(rows, waiting);
      }
      probeRows[waiting] = row;
      buildRows[waiting++] = index.addressOf(partner);
    }
  }

  /** Emits the pairs that wait, and says that none are left. */
  private int emit(Batch rows, int waiting) throws IOException {
    // A long row that has many partners must not multiply into a huge batch.
    int most =
        hasRepeats(waiting)
            ? (int) Math.max(1, 16L * Batch.MOST_BYTES / (rows.longestRow() + 1))
            : waiting;
    index.locate(buildRows, waiting, payloadStarts, payloadEnds);
    for (int from = 0, to; from < waiting; from = to) {
      to =
          index.gather(
              buildRows,
              payloadStarts,
              payloadEnds,
              from,
              (int) Math.min(waiting, (long) from + most),
              payloads,
              partnerPicks);
      System.arraycopy(probeRows, from, probePicks.reset(to - from), 0, to - from);
      probePicks.setSize(to - from, false);
      emitter.emit(probeSide, rows, probePicks, partners.of(payloads), partnerPicks);
    }
    return 0;
  }

  /** Whether some row is in many of the pairs, which are in the order of the rows. */
  private boolean hasRepeats(int waiting) {
    for (int i = 8; i < waiting; i += 8) {
      if (probeRows[i] == probeRows[i - 8]) {
        return true;
      }
    }
    return false;
  }

  /**
   * How many probe rows found each indexed row first. Tasks that share an index add theirs up
   * before finishing.
   */
  public Hits hits() {
    return hits;
  }

  /** Accounts for the keys whose first row lies in this range, once no more hits can come. */
  public void finish(int fromRow, int toRow) throws IOException {
    IndexAccount account = new IndexAccount(index, hits, buildSide, emitter);
    for (int row = fromRow, end; row < toRow; row = end) {
      end = (int) Math.min(Math.min(toRow, index.endOfPage(row)), (long) row + Batch.MOST_ROWS);
      account.add(row, end - row);
    }
  }
}
