package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows by key in bounded memory, through sorted runs on disk. Rows of one key keep their
 * order.
 */
public final class Sorter implements KeyedSink {
  /** Longer arrays of entries could not be indexed. */
  private static final long MOST_HELD_BYTES = 8L << 30;

  private static final int MOST_OPEN_RUNS = 64;
  private static final int STEPS_BETWEEN_PROGRESS = 1 << 14;

  private final Spill spill;
  private final HeldEntries held;
  private @Nullable SpillFile runs;
  private int steps;

  public Sorter(Spill spill) {
    this.spill = spill;
    held = new HeldEntries(spill.pageBytes());
  }

  @Override
  public void accept(ByteSlice key, ByteSlice row) throws IOException {
    held.add(key, row);
    if (held.heapBytes() > Math.min(MOST_HELD_BYTES, spill.budget())) {
      spillHeld();
    }
  }

  /** Hands over all rows in order, and starts afresh. */
  public void drainTo(KeyedSink sink) throws IOException {
    if (runs == null) {
      drainHeld(sink);
      return;
    }
    SpillFile file = spillHeld();
    runs = null;
    while (file.runs() > MOST_OPEN_RUNS) {
      try (SpillFile many = file) {
        file = new SpillFile(spill);
        for (int from = 0; from < many.runs(); from += MOST_OPEN_RUNS) {
          try (PageWriter run = file.newRun()) {
            merge(many, from, Math.min(many.runs(), from + MOST_OPEN_RUNS), run);
          }
        }
      }
    }
    try (SpillFile few = file) {
      merge(few, 0, few.runs(), sink);
    }
  }

  private SpillFile spillHeld() throws IOException {
    SpillFile file = runs == null ? new SpillFile(spill) : runs;
    runs = file;
    try (PageWriter run = file.newRun()) {
      drainHeld(run);
    }
    return file;
  }

  private void step() {
    if (++steps % STEPS_BETWEEN_PROGRESS == 0) {
      spill.progress().run();
    }
  }

  private void drainHeld(KeyedSink sink) throws IOException {
    held.drainTo(
        (key, row) -> {
          step();
          sink.accept(key, row);
        });
  }

  private static void merge(SpillFile file, int fromRun, int toRun, KeyedSink sink)
      throws IOException {
    List<SortedCursor> open = IntStream.range(fromRun, toRun).mapToObj(file::cursor).toList();
    for (SortedCursor merged = SortedCursor.merge(open); merged.next(); ) {
      sink.accept(merged.key(), merged.row());
    }
  }
}
