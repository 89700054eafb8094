package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.RowBuffer;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.sort.Spill;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Gives each left row the keys of its partners, one hash partition of left keys after another. It
 * sorts, so that neither rows nor pairs have to fit in memory.
 */
public final class LinkedRows implements Closeable {
  /** Takes a left row once for each key of its partners, or once with none. */
  @FunctionalInterface
  public interface Sink {
    void accept(ByteSlice row, @Nullable ByteSlice partner, boolean isFirst) throws IOException;
  }

  // After a key come its pairs, the greatest rank first, and then its rows.
  private static final int PAIR = 0;
  private static final int ROW = 1;

  private final boolean emitsPairs;
  private final Sink sink;
  private final Sorter sorter;
  private final RowBuffer partners;
  private final ByteBuilder sortKey = new ByteBuilder();
  private final ByteBuilder value = new ByteBuilder();
  private final ByteBuilder key = new ByteBuilder();
  private final ByteBuilder lastPair = new ByteBuilder();
  private final ByteBuilder firstPartner = new ByteBuilder();
  private long bestRank;
  private boolean hasLinkedAll;

  public LinkedRows(JoinSpec spec, Spill spill, Sink sink) {
    this.sink = sink;
    emitsPairs = spec.emitsPairs();
    sorter = new Sorter(spill.shared(2));
    partners = new RowBuffer(spill.shared(2));
  }

  /** A pair as {@link #addPair} takes it. */
  public static void encodePair(ByteSlice right, double rank, ByteBuilder out) {
    out.addBigEndian(~Double.doubleToLongBits(rank), Long.BYTES);
    right.copyTo(out);
  }

  public void addPair(ByteSlice left, ByteSlice pair) throws IOException {
    start(left, PAIR);
    pair.copyTo(sortKey);
    sorter.accept(sortKey.slice(), value.slice());
  }

  public void addRow(ByteSlice left, ByteSlice row) throws IOException {
    start(left, ROW);
    row.copyTo(value);
    sorter.accept(sortKey.slice(), value.slice());
  }

  private void start(ByteSlice left, int kind) {
    sortKey.clear();
    left.copyTo(sortKey);
    sortKey.add(kind);
    value.clear();
    value.addLong(left.length());
  }

  /** Ends the partition. */
  public void finish() throws IOException {
    sorter.drainTo(this::take);
  }

  private void take(ByteSlice sorted, ByteSlice held) throws IOException {
    ByteSlice row = new ByteSlice().set(held);
    ByteSlice rest = new ByteSlice().set(sorted);
    ByteSlice left = rest.take(row.takeInt(), new ByteSlice());
    if (!left.sameAs(key)) {
      key.clear();
      left.copyTo(key);
      partners.clear();
      hasLinkedAll = false;
    }
    if (rest.takeByte() == PAIR) {
      takePair(rest);
    } else {
      link(row);
    }
  }

  /** A left key that repeats has found its pairs several times. */
  private void takePair(ByteSlice pair) throws IOException {
    boolean isFirst = partners.size() == 0;
    if (!isFirst && pair.sameAs(lastPair)) {
      return;
    }
    lastPair.clear();
    pair.copyTo(lastPair);
    long rank = pair.take(Long.BYTES, new ByteSlice()).asBigEndian();
    if (isFirst) {
      bestRank = rank;
      firstPartner.clear();
      pair.copyTo(firstPartner);
    }
    if (rank == bestRank) {
      partners.add(pair);
    }
  }

  /**
   * Where no pairs are written, one row of a key is enough to tell each partner that it has one.
   */
  private void link(ByteSlice row) throws IOException {
    if (partners.size() == 0 || (hasLinkedAll && !emitsPairs)) {
      sink.accept(row, partners.size() == 0 ? null : firstPartner.slice(), true);
      return;
    }
    boolean isFirst = true;
    for (ByteSlice partner = partners.first(); partner != null; partner = partners.next()) {
      sink.accept(row, partner, isFirst);
      isFirst = false;
    }
    hasLinkedAll = true;
  }

  @Override
  public void close() throws IOException {
    partners.clear();
  }
}
