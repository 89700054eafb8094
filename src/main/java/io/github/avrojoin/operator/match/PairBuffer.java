package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Collects pairs of encoded payloads, as the joins over sorted rows find them, into batches. */
final class PairBuffer {
  private final ResultRows.Builder result;
  private final Pairs pairs;
  private final RowBatcher lefts;
  private final RowBatcher rights;
  private final Selection leftPicks = new Selection();
  private final Selection rightPicks = new Selection();
  private final int capacity;

  PairBuffer(JoinSpec spec, ResultRows.Builder result) {
    this.result = result;
    pairs = new Pairs(spec);
    capacity = spec.pairsInBatch();
    lefts = new RowBatcher(spec.left().payload(), capacity);
    rights = new RowBatcher(spec.right().payload(), capacity);
  }

  void add(@Nullable ByteSlice left, @Nullable ByteSlice right) throws IOException {
    leftPicks.add(left == null ? Selection.ABSENT : lefts.add(left));
    rightPicks.add(right == null ? Selection.ABSENT : rights.add(right));
    if (leftPicks.size() == capacity || lefts.isFull() || rights.isFull()) {
      flush();
    }
  }

  void flush() throws IOException {
    if (leftPicks.size() > 0) {
      pairs.set(Side.LEFT, lefts.take(), leftPicks);
      pairs.set(Side.RIGHT, rights.take(), rightPicks);
      result.emit(pairs);
      leftPicks.reset(0);
      rightPicks.reset(0);
    }
  }
}
