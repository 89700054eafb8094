package io.github.avrojoin.operator.sort;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts entries within each of some partitions, in memory as far as its budget goes and then in
 * runs on disk. One thread fills it, and then each partition can be read once, on any thread. What
 * a cursor gives is the caller's to keep.
 */
public final class PartitionedSorter implements Closeable {
  private static final int OVERHEAD_PER_ENTRY = 100;

  private final Spill spill;
  private final List<List<Entry>> held = new ArrayList<>();
  private final List<List<Integer>> runs = new ArrayList<>();
  private @Nullable SpillFile file;
  private long heldBytes;

  private record Entry(Key key, ByteSlice row) {}

  public PartitionedSorter(int partitions, Spill spill) {
    this.spill = spill;
    for (int i = 0; i < partitions; i++) {
      held.add(new ArrayList<>());
      runs.add(new ArrayList<>());
    }
  }

  public void add(int partition, ByteSlice key, ByteSlice row) throws IOException {
    byte[] copy = Arrays.copyOfRange(row.array, row.from, row.to + Flat.SPARE_BYTES);
    held.get(partition).add(new Entry(new Key(key), new ByteSlice().set(copy, 0, row.length())));
    heldBytes += key.length() + copy.length + OVERHEAD_PER_ENTRY;
    if (heldBytes > spill.budget()) {
      spillHeld();
    }
  }

  private void spillHeld() throws IOException {
    file = file == null ? new SpillFile(spill) : file;
    for (int partition = 0; partition < held.size(); partition++) {
      if (!held.get(partition).isEmpty()) {
        runs.get(partition).add(file.runs());
        try (PageWriter run = file.newRun()) {
          for (SortedCursor entries = takeHeld(partition); entries.next(); ) {
            run.accept(entries.key(), entries.row());
          }
        }
      }
    }
    heldBytes = 0;
  }

  private SortedCursor takeHeld(int partition) {
    List<Entry> sorted = held.set(partition, new ArrayList<>());
    sorted.sort(Comparator.comparing(Entry::key));
    Deque<Entry> left = new ArrayDeque<>(sorted);
    return new SortedCursor() {
      private ByteSlice key = new ByteSlice();
      private ByteSlice row = key;

      @Override
      public boolean next() {
        Entry entry = left.poll();
        if (entry != null) {
          key = entry.key().slice();
          row = entry.row();
        }
        return entry != null;
      }

      @Override
      public ByteSlice key() {
        return key;
      }

      @Override
      public ByteSlice row() {
        return row;
      }
    };
  }

  /** The sorted runs of a partition, in the order in which they came. */
  public List<SortedCursor> runsOf(int partition) {
    List<SortedCursor> cursors = new ArrayList<>();
    for (int run : runs.get(partition)) {
      cursors.add(requireNonNull(file).cursor(run));
    }
    cursors.add(takeHeld(partition));
    return cursors;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
