package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.PageWriter;
import io.github.avrojoin.operator.sort.RowBuffer;
import io.github.avrojoin.operator.sort.Spill;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Finds the similar keys among those of one hash partition of trigrams after another. If the right
 * keys outgrow the budget, they are indexed a part at a time.
 */
public final class SimilarPairs implements Closeable {
  /** Takes a pair of keys. */
  @FunctionalInterface
  public interface Sink {
    /** Of a left key's pairs, only those of the greatest {@code rank} count. */
    void accept(ByteSlice left, ByteSlice right, double rank) throws IOException;
  }

  private static final ByteSlice NO_ROW = new ByteSlice();

  private final Similar condition;
  private final int equalParts;
  private final TrigramOrder order;
  private final Spill spill;
  private final Sink sink;
  private final RowBuffer lefts;
  private final RowBuffer rights;

  public SimilarPairs(
      Similar condition, int equalParts, TrigramOrder order, Spill spill, Sink sink) {
    this.condition = condition;
    this.equalParts = equalParts;
    this.order = order;
    this.spill = spill;
    this.sink = sink;
    lefts = new RowBuffer(spill.shared(4));
    rights = new RowBuffer(spill.shared(4));
  }

  public void add(Side side, ByteSlice key) throws IOException {
    side.pick(lefts, rights).add(key);
  }

  /** Ends the partition. {@code isOwn} says whether a token of some hash belongs to it. */
  public void finish(LongPredicate isOwn) throws IOException {
    for (ByteSlice key = lefts.size() == 0 ? null : rights.first(); key != null; ) {
      List<Page> pages = new ArrayList<>();
      try (PageWriter writer = new PageWriter(page -> pages.add(page.copy()), spill.pageBytes())) {
        for (long heapBytes = 0; key != null && heapBytes <= spill.budget(); key = rights.next()) {
          writer.accept(key, NO_ROW);
          heapBytes += condition.heapBytes(key.length(), key.length(), 1);
        }
      }
      probe(new TrigramIndex(condition, equalParts, pages, order, isOwn));
    }
    close();
  }

  private void probe(TrigramIndex index) throws IOException {
    TrigramIndex.TrigramSearch search = index.search();
    Selection partners = new Selection();
    PageCursor partner = new PageCursor();
    for (ByteSlice key = lefts.first(); key != null; key = lefts.next()) {
      spill.progress().run();
      partners.reset(0);
      search.find(key, partners);
      for (int i = 0; i < partners.size(); i++) {
        sink.accept(key, index.read(partners.positions()[i], partner).key, search.least());
      }
    }
  }

  @Override
  public void close() throws IOException {
    lefts.clear();
    rights.clear();
  }
}
