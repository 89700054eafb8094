package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.KeyedSink;
import java.io.IOException;
import java.util.Arrays;

/**
 * Counts distinct values. They are too many to keep in a partial result, so each travels by itself
 * as a mark, and is counted when the {@link GroupMerger} has dropped its copies.
 */
final class DistinctCount implements Accumulator {
  private final Term term;
  private final ValueKeys valueKeys;
  private final ByteBuilder mark = new ByteBuilder();
  private final ByteBuilder place = new ByteBuilder();
  private long[] counts = {};

  DistinctCount(Term term) {
    this.term = term;
    valueKeys = new ValueKeys(term.type().columnType());
  }

  /**
   * Gives a mark for each value: its group's key, then the {@code position} of this accumulator,
   * then the value's key. With it go the length of the first and the position.
   */
  void mark(Batch rows, int[] groups, KeyNumbers groupKeys, int position, KeyedSink marks)
      throws IOException {
    Flat values = term.evaluate(rows).flat();
    Flat keys = valueKeys.of(values);
    ByteSlice first = new ByteSlice();
    ByteSlice second = new ByteSlice();
    for (int i = 0; i < rows.size(); i++) {
      if (!values.nulls[i]) {
        mark.clear();
        groupKeys.key(groups[i], first).copyTo(mark);
        place.clear();
        place.addLong(mark.length());
        place.addLong(position);
        mark.addLong(position);
        keys.get(i, first).copyTo(mark);
        marks.accept(first.set(mark), second.set(place));
      }
    }
  }

  void countOne(int group) {
    counts[group]++;
  }

  @Override
  public void resize(int groups) {
    counts = Arrays.copyOf(counts, groups);
  }

  @Override
  public void add(Batch rows, int[] groups) {}

  @Override
  public void write(int group, ByteBuilder partial) {
    partial.addLong(counts[group]);
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    counts[group] += partial.takeLong();
  }

  @Override
  public void finish(Group group, ByteBuilder out) {
    out.addLong(counts[group.number()]);
  }

  @Override
  public long heapBytes() {
    return 8L * counts.length;
  }
}
