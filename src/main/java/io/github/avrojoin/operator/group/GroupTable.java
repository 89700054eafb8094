package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.operator.sort.KeyedSink;
import java.io.IOException;
import java.util.Arrays;

/** Groups in memory, each a number under which the accumulators keep its partial results. */
final class GroupTable {
  private final Accumulator[] accumulators;
  private final KeyNumbers keys = new KeyNumbers();
  private final ByteBuilder out = new ByteBuilder();
  private final ByteSlice view = new ByteSlice();
  private long[] rowCounts = {};

  GroupTable(Grouper grouper) {
    accumulators = grouper.accumulators;
  }

  KeyNumbers keys() {
    return keys;
  }

  /** Takes in rows whose keys have been numbered. */
  void add(Batch rows, int[] groups) {
    makeRoom();
    count(groups, rows.size(), rowCounts);
    for (Accumulator accumulator : accumulators) {
      accumulator.add(rows, groups);
    }
  }

  private static void count(int[] groups, int rows, long[] counts) {
    for (int i = 0; i < rows; i++) {
      counts[groups[i]]++;
    }
  }

  int groupOf(ByteSlice key) {
    int group = keys.number(key);
    makeRoom();
    return group;
  }

  /** Takes in what another table has written for a key. */
  void merge(ByteSlice key, ByteSlice partial) {
    int group = groupOf(key);
    rowCounts[group] += view.set(partial).takeLong();
    for (Accumulator accumulator : accumulators) {
      accumulator.merge(group, view);
    }
  }

  private void makeRoom() {
    if (keys.size() > rowCounts.length) {
      resize(Math.max(keys.size(), rowCounts.length * 3 / 2));
    }
  }

  private void resize(int groups) {
    rowCounts = Arrays.copyOf(rowCounts, groups);
    for (Accumulator accumulator : accumulators) {
      accumulator.resize(groups);
    }
  }

  /** One group alone never outgrows a budget, since handing it on would not help. */
  boolean outgrows(long budget) {
    long bytes = keys.heapBytes() + 8L * rowCounts.length;
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.heapBytes();
    }
    return bytes > budget && keys.size() > 1;
  }

  /** Hands on the partial results of all its groups, and starts afresh. */
  void drainPartials(KeyedSink partials) throws IOException {
    ByteSlice key = new ByteSlice();
    for (int group = 0; group < keys.size(); group++) {
      out.clear();
      out.addLong(rowCounts[group]);
      for (Accumulator accumulator : accumulators) {
        accumulator.write(group, out);
      }
      partials.accept(keys.key(group, key), view.set(out));
    }
    clear();
  }

  /** Hands on the row of each group, starts afresh, and says how many rows they stood for. */
  long drainRows(RowSink result) throws IOException {
    ByteSlice key = new ByteSlice();
    long rows = 0;
    for (int number = 0; number < keys.size(); number++) {
      Group group = new Group(number, keys.key(number, key), rowCounts[number]);
      out.clear();
      for (Accumulator accumulator : accumulators) {
        accumulator.finish(group, out);
      }
      result.accept(view.set(out));
      rows += group.rows();
    }
    clear();
    return rows;
  }

  private void clear() {
    keys.clear();
    resize(0);
  }
}
