package io.github.avrojoin.operator.sort;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges sorted cursors through a heap. */
final class MergedCursor implements SortedCursor {
  private record Ranked(SortedCursor cursor, int rank) implements Comparable<Ranked> {
    @Override
    public int compareTo(Ranked other) {
      int order = cursor.key().compareWith(other.cursor.key());
      return order != 0 ? order : Integer.compare(rank, other.rank);
    }
  }

  private final PriorityQueue<Ranked> waiting = new PriorityQueue<>();
  private @Nullable Ranked current;

  MergedCursor(List<? extends SortedCursor> cursors) throws IOException {
    for (int rank = 0; rank < cursors.size(); rank++) {
      if (cursors.get(rank).next()) {
        waiting.add(new Ranked(cursors.get(rank), rank));
      }
    }
  }

  @Override
  public boolean next() throws IOException {
    if (current != null && current.cursor().next()) {
      if (waiting.isEmpty() || current.compareTo(waiting.element()) < 0) {
        return true;
      }
      waiting.add(current);
    }
    current = waiting.poll();
    return current != null;
  }

  @Override
  public ByteSlice key() {
    return requireNonNull(current).cursor().key();
  }

  @Override
  public ByteSlice row() {
    return requireNonNull(current).cursor().row();
  }
}
