package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;

/**
 * Merges the partial results of one hash partition after another: in memory, else sorted on disk.
 */
public final class GroupMerger {
  /** A table's keys lie in one array. */
  private static final long MOST_TABLE_BYTES = 256 << 20;

  private final Grouper grouper;
  private final RowSink result;
  private final GroupTable table;
  private final long budget;
  private final Sorter spilled;
  private final Sorter marks;
  private final ByteBuilder last = new ByteBuilder();
  private boolean hasSpilled;
  private long rows;

  public GroupMerger(Grouper grouper, Spill spill, RowSink result) {
    this.grouper = grouper;
    this.result = result;
    spilled = new Sorter(spill.shared(4));
    marks = new Sorter(spill.shared(4));
    budget = Math.min(MOST_TABLE_BYTES, spill.budget() / 2);
    table = new GroupTable(grouper);
  }

  public void merge(ByteSlice key, ByteSlice partial) throws IOException {
    table.merge(key, partial);
    spillIfFull();
  }

  private void spillIfFull() throws IOException {
    if (table.outgrows(budget)) {
      hasSpilled = true;
      table.drainPartials(spilled);
    }
  }

  /** Takes a mark of a value that is to be counted once in its group. */
  public void mark(ByteSlice mark, ByteSlice place) throws IOException {
    marks.accept(mark, place);
  }

  /** Makes sure that there is a group with the empty key. */
  public void startGlobalGroup() {
    table.groupOf(new ByteSlice());
  }

  /** Writes the rows of the partition's groups. */
  public void finishPartition() throws IOException {
    countMarks();
    if (hasSpilled) {
      table.drainPartials(spilled);
      spilled.drainTo(this::mergeSorted);
      hasSpilled = false;
    }
    rows += table.drainRows(result);
  }

  private void countMarks() throws IOException {
    ByteSlice key = new ByteSlice();
    ByteSlice in = new ByteSlice();
    last.clear();
    marks.drainTo(
        (mark, place) -> {
          if (isNext(mark)) {
            key.set(mark.array, mark.from, mark.from + in.set(place).takeInt());
            ((DistinctCount) grouper.accumulators[in.takeInt()]).countOne(table.groupOf(key));
            spillIfFull();
          }
        });
  }

  /** When the key changes, all the groups so far are whole. */
  private void mergeSorted(ByteSlice key, ByteSlice partial) throws IOException {
    if (isNext(key) && table.outgrows(budget)) {
      rows += table.drainRows(result);
    }
    table.merge(key, partial);
  }

  private boolean isNext(ByteSlice sorted) {
    if (sorted.sameAs(last)) {
      return false;
    }
    last.clear();
    sorted.copyTo(last);
    return true;
  }

  /** How many rows of the input the groups written so far stand for. */
  public long rows() {
    return rows;
  }
}
