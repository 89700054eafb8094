package io.github.avrojoin.operator.stats;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Mergeable;
import io.github.avrojoin.data.row.PackedBytes;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Proves that no key repeats, by comparing neighbours alone: keys that ascend form a run, and no
 * two runs may overlap. Where that fails, nothing is known.
 */
public final class AscendingKeys implements Mergeable<AscendingKeys> {
  private static final long serialVersionUID = 1L;

  /** More in one task say that the table is in no order. */
  private static final int MOST_RUNS = 4096;

  /** Any order is proof. Numbers that are text ascend only if the shorter comes first. */
  private enum Order {
    BYTES,
    LENGTH_THEN_BYTES;

    int compare(ByteSlice a, ByteSlice b) {
      return this == LENGTH_THEN_BYTES && a.length() != b.length()
          ? a.length() - b.length()
          : a.compareWith(b);
    }
  }

  private record Run(Key first, Key last) implements Serializable {}

  /** The runs in each order that still holds. */
  private final EnumMap<Order, ArrayList<Run>> runs = new EnumMap<>(Order.class);

  private boolean isInRun;

  public AscendingKeys(boolean hasText) {
    runs.put(Order.BYTES, new ArrayList<>());
    if (hasText) {
      runs.put(Order.LENGTH_THEN_BYTES, new ArrayList<>());
    }
  }

  /** Takes the keys of some rows, which follow those before. */
  public void add(Keys keys, Selection rows) {
    if (rows.size() == 0 || runs.isEmpty()) {
      return;
    }
    Key first = new Key(keys.key(rows.positions()[0], new ByteSlice()));
    Key last = new Key(keys.key(rows.positions()[rows.size() - 1], new ByteSlice()));
    for (Order order : Order.values()) {
      ArrayList<Run> own = runs.get(order);
      if (own == null) {
        continue;
      }
      if (own.size() > MOST_RUNS
          || !ascend(
              keys.values(), rows.positions(), rows.size(), order == Order.LENGTH_THEN_BYTES)) {
        runs.remove(order);
      } else if (isInRun
          && order.compare(own.get(own.size() - 1).last.slice(), first.slice()) < 0) {
        own.add(new Run(own.remove(own.size() - 1).first, last));
      } else {
        own.add(new Run(first, last));
      }
    }
    isInRun = true;
  }

  private static boolean ascend(Flat keys, int[] rows, int count, boolean shorterFirst) {
    byte[] bytes = keys.bytes;
    int[] starts = keys.starts;
    int[] ends = keys.ends;
    int before = starts[rows[0]];
    int beforeEnd = ends[rows[0]];
    for (int i = 1; i < count; i++) {
      int start = starts[rows[i]];
      int end = ends[rows[i]];
      int longer = (end - start) - (beforeEnd - before);
      int same =
          Long.numberOfTrailingZeros(PackedBytes.get(bytes, before) ^ PackedBytes.get(bytes, start))
              >>> 3;
      int rise =
          shorterFirst && longer != 0
              ? longer
              : same < Math.min(Long.BYTES, Math.min(end - start, beforeEnd - before))
                  ? (bytes[start + same] & 0xFF) - (bytes[before + same] & 0xFF)
                  : Arrays.compareUnsigned(bytes, start, end, bytes, before, beforeEnd);
      if (rise <= 0) {
        return false;
      }
      before = start;
      beforeEnd = end;
    }
    return true;
  }

  /** Says that the next keys do not follow on, so that the keys of other tasks may lie between. */
  public void endRun() {
    isInRun = false;
  }

  @Override
  public void merge(AscendingKeys other) {
    runs.keySet().retainAll(other.runs.keySet());
    runs.forEach((order, own) -> own.addAll(requireNonNull(other.runs.get(order))));
    endRun();
  }

  public boolean areUnique() {
    return runs.entrySet().stream().anyMatch(each -> areApart(each.getKey(), each.getValue()));
  }

  private static boolean areApart(Order order, List<Run> runs) {
    List<Run> sorted =
        runs.stream().sorted((a, b) -> order.compare(a.first.slice(), b.first.slice())).toList();
    return IntStream.range(1, sorted.size())
        .allMatch(
            i -> order.compare(sorted.get(i - 1).last.slice(), sorted.get(i).first.slice()) < 0);
  }
}
