package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowCodec;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
  private final Selection searched = new Selection();
  private final Selection probePicks = new Selection();
  private final Selection partnerPicks = new Selection();
  private final Flat payloads = new Flat();
  private final Function<Flat, Batch> partners;

  /** The pairs that wait to be emitted: a row of the batch, and one of the index or -1. */
  private final int[] probeRows;

  private final int[] buildRows;
  private final long[] entries;
  private final ByteSlice key = new ByteSlice();
  private RowIndex index;
  private Hits hits;
  private SearchIndex.@Nullable Search search;

  /**
   * {@code codec} is that of the index's payloads. Only Avro's lets one be written without a
   * partner.
   */
  public IndexJoin(RowIndex index, Side buildSide, RowCodec codec, JoinEmitter emitter) {
    this.index = index;
    this.buildSide = buildSide;
    this.emitter = emitter;
    probeSide = buildSide.other();
    emitsPairs = emitter.spec().emitsPairs();
    emitsMatched = emitter.emitsAlone(probeSide, true);
    emitsUnmatched = emitter.emitsAlone(probeSide, false);
    partners = codec.decoder();
    probeRows = new int[emitter.spec().pairsInBatch()];
    buildRows = new int[probeRows.length];
    entries = new long[probeRows.length];
    hits = new Hits(index.size());
  }

  /** Goes on with another index, once this one is finished. */
  void replaceIndex(RowIndex next) {
    index = next;
    search = null;
    hits = new Hits(next.size());
  }

  /** Joins a batch of payloads, in their order. */
  public void probe(Keys keys, Batch rows) throws IOException {
    if (index instanceof SearchIndex searchable) {
      search = search == null ? searchable.search() : search;
      probeEach(search, keys, rows);
      return;
    }
    lookup.makeRoom(rows.size());
    ((KeyIndex) index).find(keys, lookup);
    listUnmatched(rows.size());
    if (unmatched.size() == rows.size()) {
      emitter.unmatched(probeSide, keys, rows, unmatched);
      return;
    }
    hits.countAll(lookup.found, rows.size());
    if (emitsPairs && index.isRegrouped()) {
      pairWithAll(keys, rows);
    } else if (emitsPairs || emitsMatched || emitsUnmatched) {
      for (int from = 0; from < rows.size(); from += probeRows.length) {
        emit(rows, pairWithOne(from, Math.min(rows.size(), from + probeRows.length)));
      }
    }

    emitter.probed(probeSide, keys, rows, unmatched);
  }

  private void listUnmatched(int count) {
    int[] found = lookup.found;
    int[] missed = unmatched.reset(count);
    int misses = 0;
    for (int i = 0; i < count; i++) {
      missed[misses] = i;
      misses += found[i] >>> 31;
    }
    unmatched.setSize(misses, false);
  }

  private void probeEach(SearchIndex.Search search, Keys keys, Batch rows) throws IOException {
    unmatched.reset(0);
    int waiting = 0;
    for (int i = 0; i < rows.size(); i++) {
      searched.reset(0);
      if (keys.canMatch(i)) {
        search.find(keys.key(i, key), searched);
      }
      if (searched.size() == 0) {
        unmatched.add(i);
      }
      if (searched.size() == 0 ? emitsUnmatched : emitsMatched) {
        waiting = add(rows, i, -1, 1, waiting);
      }
      for (int j = 0; j < searched.size(); j++) {
        int first = searched.positions()[j];
        hits.count(first);
        for (int row = first; emitsPairs && row >= 0; row = index.next(row)) {
          waiting = add(rows, i, row, 1, waiting);
        }
      }
    }
    emit(rows, waiting);
    emitter.probed(probeSide, keys, rows, unmatched);
  }

  /** Lists the pairs of some rows that each give one at most, and says how many they are. */
  private int pairWithOne(int from, int to) {
    int[] found = lookup.found;
    int[] probing = probeRows;
    int[] built = buildRows;
    int hidden = emitsPairs ? 0 : -1;
    int ifFound = emitsPairs || emitsMatched ? 1 : 0;
    int ifNot = emitsUnmatched ? 1 : 0;
    int waiting = 0;
    for (int i = from; i < to; i++) {
      int none = found[i] >> 31;
      probing[waiting] = i;
      built[waiting] = found[i] | hidden;
      waiting += (ifFound & ~none) | (ifNot & none);
    }
    return waiting;
  }

  private void pairWithAll(Keys keys, Batch rows) throws IOException {
    int waiting = 0;
    for (int i = 0, count = rows.size(); i < count; i++) {
      int found = lookup.found[i];
      if (found < 0) {
        waiting = emitsUnmatched ? add(rows, i, -1, 1, waiting) : waiting;
        continue;
      }
      int neighbours = lookup.partners[i];
      if (neighbours > 1) {
        emitter.repeats(buildSide, keys.key(i, key));
      }
      waiting = add(rows, i, found, neighbours, waiting);
    }
    emit(rows, waiting);
  }

  /**
   * Pairs a row with so many neighbours in the index, and gives the number of pairs that then wait.
   */
  private int add(Batch rows, int row, int firstPartner, int count, int waiting)
      throws IOException {
    for (int i = 0; i < count; i++) {
      if (waiting == probeRows.length) {
        waiting = emit(rows, waiting);
      }
      probeRows[waiting] = row;
      buildRows[waiting++] = firstPartner + i;
    }
    return waiting;
  }

  /** Emits the pairs that wait, and says that none are left. */
  private int emit(Batch rows, int waiting) throws IOException {
    // A long row that has many partners must not multiply into a huge batch.
    int most =
        hasRepeats(waiting)
            ? (int) Math.max(1, 16L * Batch.MOST_BYTES / (rows.longestRow() + 1))
            : waiting;
    index.fetch(lookup, probeRows, buildRows, waiting, entries);
    for (int from = 0, to; from < waiting; from = to) {
      to =
          index.gather(
              entries, from, (int) Math.min(waiting, (long) from + most), payloads, partnerPicks);
      System.arraycopy(probeRows, from, probePicks.reset(to - from), 0, to - from);
      probePicks.setSize(to - from, false);
      emitter.emit(probeSide, rows, probePicks, partners.apply(payloads), partnerPicks);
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
    hits.settle();
    return hits;
  }

  /** Accounts for the keys whose first row lies in this range, once no more hits can come. */
  public void finish(int fromRow, int toRow) throws IOException {
    IndexAccount account = new IndexAccount(index, hits(), buildSide, emitter);
    for (int row = fromRow; row < toRow; row += Batch.MOST_ROWS) {
      account.add(row, Math.min(Batch.MOST_ROWS, toRow - row));
    }
  }
}
