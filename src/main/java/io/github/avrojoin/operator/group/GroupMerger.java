package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Merges the partial results of one hash partition after another: in memory, else sorted on disk.
 */
public final class GroupMerger {
  private final Grouper grouper;
  private final RowSink result;
  private final GroupTable table;
  private final Sorter spilled;
  private final Sorter marks;
  private final ByteBuilder lastKey = new ByteBuilder();
  private @Nullable Group last;
  private boolean hasSpilled;
  private long rows;

  public GroupMerger(Grouper grouper, Spill spill, RowSink result) {
    this.grouper = grouper;
    this.result = result;
    spilled = new Sorter(spill.shared(4));
    marks = new Sorter(spill.shared(4));
    table = new GroupTable(grouper, spill.budget() / 2, this::spill);
  }

  private void spill(ByteSlice key, ByteSlice partial) throws IOException {
    hasSpilled = true;
    spilled.accept(key, partial);
  }

  public void merge(ByteSlice key, ByteSlice partial) throws IOException {
    table.merge(key, partial);
  }

  /** Takes a mark, with the length of its group's key and the number of its aggregate. */
  public void mark(ByteSlice mark, ByteSlice place) throws IOException {
    marks.accept(mark, place);
  }

  /** Makes sure that there is a group with the empty key. */
  public void startGlobalGroup() {
    table.groupOf(new ByteSlice());
  }

  /** Writes the rows of the partition's groups. */
  public void finishPartition() throws IOException {
    ByteSlice key = new ByteSlice();
    ByteSlice in = new ByteSlice();
    lastKey.clear();
    marks.drainTo(
        (mark, place) -> {
          if (!mark.sameAs(lastKey)) {
            lastKey.clear();
            mark.copyTo(lastKey);
            key.set(mark.array, mark.from, mark.from + in.set(place).takeInt());
            table.countDistinct(key, in.takeInt());
          }
        });
    if (!hasSpilled) {
      table.drainTo(this::emit);
      return;
    }
    table.flush();
    spilled.drainTo((sortedKey, partial) -> mergeSorted(sortedKey, in.set(partial)));
    emitLast();
    hasSpilled = false;
  }

  private void mergeSorted(ByteSlice key, ByteSlice partial) throws IOException {
    Group group = last;
    if (group == null || !key.sameAs(lastKey)) {
      emitLast();
      lastKey.clear();
      key.copyTo(lastKey);
      group = grouper.newGroup();
      last = group;
    }
    group.rows += partial.takeLong();
    group.merge(partial);
  }

  private void emitLast() throws IOException {
    if (last != null) {
      emit(lastKey.slice(), last);
      last = null;
    }
  }

  private void emit(ByteSlice key, Group group) throws IOException {
    rows += group.rows;
    result.accept(group.result(key));
  }

  /** How many rows of the input the groups written so far stand for. */
  public long rows() {
    return rows;
  }
}
