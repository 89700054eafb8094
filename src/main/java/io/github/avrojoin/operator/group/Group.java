package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;

/** The partial result of one key. It ends the same however its rows are divided and merged. */
public abstract class Group {
  /** How many rows it stands for. */
  long rows;

  /** What its table last took its size to be. */
  int countedBytes;

  Group() {}

  abstract void add(Row row);

  abstract void write(ByteBuilder partial);

  /** Takes in what another group of this key wrote. */
  abstract void merge(ByteSlice partial);

  /** Takes in one more value of a count of distinct ones. */
  void countDistinct(int aggregate) {
    throw new UnsupportedOperationException("this grouping has no marks");
  }

  abstract ByteSlice result(ByteSlice key);

  abstract int heapBytes();
}
