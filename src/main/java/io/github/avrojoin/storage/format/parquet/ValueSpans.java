package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;

/** Where some encoded values lie in an array, which has eight bytes to spare behind them. */
final class ValueSpans {
  byte[] bytes = {};
  int[] starts = {};
  int[] ends = {};
  int count;

  void reserve(int more) {
    if (count + more > starts.length) {
      starts = Arrays.copyOf(starts, Math.max(count + more, 2 * count));
      ends = Arrays.copyOf(ends, starts.length);
    }
  }

  void add(int start, int end) {
    reserve(1);
    starts[count] = start;
    ends[count++] = end;
  }

  ByteSlice get(int value, ByteSlice view) {
    return view.set(bytes, starts[value], ends[value]);
  }
}
