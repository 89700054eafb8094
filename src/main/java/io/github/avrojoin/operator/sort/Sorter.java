package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows by key in bounded memory, through sorted runs on disk. Rows of one key keep their
 * order.
 */
public final class Sorter implements KeyedSink {
  private static final int OVERHEAD_PER_ROW = 48;
  private static final int MOST_OPEN_RUNS = 64;
  private static final int STEPS_BETWEEN_PROGRESS = 1 << 14;

  /** The key's first bytes decide most comparisons without a visit to its page. */
  private static final class Held {
    final long prefix;
    final byte[] page;
    final int offset;

    Held(long prefix, byte[] page, int offset) {
      this.prefix = prefix;
      this.page = page;
      this.offset = offset;
    }
  }

  private final Spill spill;
  private final List<Held> held = new ArrayList<>();
  private @Nullable SpillFile runs;
  private int steps;
  private ByteBuilder page = new ByteBuilder(0);
  private long heldBytes;

  public Sorter(Spill spill) {
    this.spill = spill;
  }

  @Override
  public void accept(ByteSlice key, ByteSlice row) throws IOException {
    int size = key.length() + row.length() + 20;
    if (page.array().length - page.length() < size) {
      page = new ByteBuilder(Math.max(size, spill.pageBytes()));
    }
    held.add(new Held(KeyBytes.head(key), page.array(), page.length()));
    PageCursor.append(key, row, page);
    heldBytes += size + OVERHEAD_PER_ROW;
    if (heldBytes > spill.budget()) {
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
    PageCursor a = new PageCursor();
    PageCursor b = new PageCursor();
    held.sort(
        (x, y) ->
            x.prefix != y.prefix
                ? Long.compareUnsigned(x.prefix, y.prefix)
                : a.at(x.page, x.offset).key.compareWith(b.at(y.page, y.offset).key));
    for (Held entry : held) {
      step();
      sink.accept(a.at(entry.page, entry.offset).key, a.row);
    }
    held.clear();
    heldBytes = 0;
  }

  private static void merge(SpillFile file, int fromRun, int toRun, KeyedSink sink)
      throws IOException {
    List<SortedCursor> open = IntStream.range(fromRun, toRun).mapToObj(file::cursor).toList();
    for (SortedCursor merged = SortedCursor.merge(open); merged.next(); ) {
      sink.accept(merged.key(), merged.row());
    }
  }
}
