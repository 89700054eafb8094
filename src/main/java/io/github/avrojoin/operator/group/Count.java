package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;

/**
 * Counts the values that are not null. It keeps the number of nulls, so that a batch with none
 * costs nothing.
 */
final class Count implements Accumulator {
  private final Term term;
  private final boolean isNeverNull;
  private long[] nulls = {};

  Count(Term term) {
    this.term = term;
    isNeverNull = term.constant() && !term.evaluate(new Batch(0).reset(1)).flat().nulls[0];
  }

  @Override
  public void resize(int groups) {
    nulls = Arrays.copyOf(nulls, groups);
  }

  @Override
  public void add(Batch rows, int[] groups) {
    if (!isNeverNull) {
      counted(rows, groups);
    }
  }

  /** Counts the values of some rows, and gives them. */
  Flat counted(Batch rows, int[] groups) {
    Flat values = term.evaluate(rows).flat();
    for (int i = 0, count = values.hasNulls ? rows.size() : 0; i < count; i++) {
      nulls[groups[i]] += values.nulls[i] ? 1 : 0;
    }
    return values;
  }

  long of(Group group) {
    return group.rows() - nulls[group.number()];
  }

  @Override
  public void write(int group, ByteBuilder partial) {
    partial.addLong(nulls[group]);
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    nulls[group] += partial.takeLong();
  }

  @Override
  public void finish(Group group, ByteBuilder out) {
    out.addLong(of(group));
  }

  @Override
  public long heapBytes() {
    return 8L * nulls.length;
  }
}
