package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.function.BiConsumer;

/**
 * The partial results of some columns of the output, for all the groups of a table, in arrays. A
 * result ends the same however its rows are divided and merged.
 */
interface Accumulator {
  /** Keeps the first so many groups, or adds empty ones. */
  void resize(int groups);

  /** Takes in each row, for the group whose number stands at its place. */
  void add(Batch rows, int[] groups);

  void write(int group, ByteBuilder partial);

  /** Takes what another has written off the front of some bytes. */
  void merge(int group, ByteSlice partial);

  /** Appends its columns to the group's row. */
  void finish(Group group, ByteBuilder out);

  long heapBytes();

  /** Columns that follow from a group's key or its number of rows, and need nothing kept. */
  record Derived(BiConsumer<Group, ByteBuilder> columns) implements Accumulator {
    @Override
    public void resize(int groups) {}

    @Override
    public void add(Batch rows, int[] groups) {}

    @Override
    public void write(int group, ByteBuilder partial) {}

    @Override
    public void merge(int group, ByteSlice partial) {}

    @Override
    public void finish(Group group, ByteBuilder out) {
      columns.accept(group, out);
    }

    @Override
    public long heapBytes() {
      return 0;
    }
  }
}
