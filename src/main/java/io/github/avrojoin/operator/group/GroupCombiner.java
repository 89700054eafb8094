package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.KeyedSink;
import java.io.IOException;

/** Brings rows down to partial results. Past its budget it hands those on, and starts afresh. */
public final class GroupCombiner implements BatchSink {
  /** Enough to catch frequent keys and runs, and small enough for a processor's cache. */
  private static final long SMALL_BUDGET = 256 << 10;

  private final Grouper grouper;
  private final GroupTable table;
  private final Receivers next;
  private final KeyNumbers sentMarks = new KeyNumbers();
  private final long marksBudget;
  private long budget;
  private long rowsAdded;
  private int[] groups = {};

  /**
   * Where its output goes.
   *
   * @param partials for {@link GroupMerger#merge}
   * @param marks for {@link GroupMerger#mark}
   * @param ungrouped takes the rows that stay as they are
   */
  public record Receivers(KeyedSink partials, KeyedSink marks, BatchSink ungrouped) {}

  public GroupCombiner(Grouper grouper, long budget, Receivers next) {
    this.grouper = grouper;
    this.budget = budget;
    this.next = next;
    marksBudget = budget / 4;
    table = new GroupTable(grouper);
  }

  @Override
  public void accept(Batch batch) throws IOException {
    if (batch.size() == 0) {
      return;
    }
    groups = groups.length < batch.size() ? new int[batch.size()] : groups;
    Batch rows = grouper.number(batch, table.keys(), groups, next.ungrouped);
    if (rows.size() == 0) {
      return;
    }
    table.add(rows, groups);
    rowsAdded += rows.size();
    for (int i = 0; i < grouper.accumulators.length; i++) {
      if (grouper.accumulators[i] instanceof DistinctCount distinct) {
        distinct.mark(rows, groups, table.keys(), i, this::sendIfNew);
      }
    }
    if (table.outgrows(budget)) {
      if (table.keys().size() > rowsAdded / 2) {
        // Most keys come once, so a large table only costs time.
        budget = Math.min(budget, SMALL_BUDGET);
      }
      flush();
    }
  }

  private void sendIfNew(ByteSlice mark, ByteSlice place) throws IOException {
    int known = sentMarks.size();
    if (sentMarks.number(mark) == known) {
      next.marks.accept(mark, place);
      if (sentMarks.heapBytes() > marksBudget) {
        sentMarks.clear();
      }
    }
  }

  /** Hands on the partial results of all its groups. */
  public void flush() throws IOException {
    table.drainPartials(next.partials);
    rowsAdded = 0;
  }

  /** Points {@code key} at the key of the group that a mark is for. */
  public static ByteSlice groupOf(ByteSlice mark, ByteSlice place, ByteSlice key) {
    int length = key.set(place).takeInt();
    return key.set(mark.array, mark.from, mark.from + length);
  }
}
