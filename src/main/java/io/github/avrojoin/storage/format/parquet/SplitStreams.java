package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;

/** Values whose first bytes are stored together, then their second bytes, and so on. */
final class SplitStreams implements PageValues {
  private final ByteSlice page;
  private final int width;
  private final int total;
  private int next;

  SplitStreams(ByteSlice page, int width) {
    if (page.length() % width != 0) {
      throw HybridDecoder.tooFew();
    }
    this.page = page;
    this.width = width;
    total = page.length() / width;
  }

  @Override
  public void read(Flat into, int count) {
    if (count > total - next) {
      throw HybridDecoder.tooFew();
    }
    if (into.inLongs()) {
      Arrays.fill(into.longs, 0, count, 0);
      for (int stream = 0; stream < width; stream++) {
        addBytes(
            page.array, page.from + stream * total + next, Byte.SIZE * stream, into.longs, count);
      }
      PageValues.keepSigns(into.longs, count, width);
    } else {
      byte[] bytes = into.ownBytes(count * width);
      for (int stream = 0; stream < width; stream++) {
        int from = page.from + stream * total + next;
        for (int i = 0; i < count; i++) {
          bytes[i * width + stream] = page.array[from + i];
        }
      }
      PlainValues.setRanges(0, width, into, count);
    }
    next += count;
  }

  private static void addBytes(byte[] stream, int from, int shift, long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] |= (stream[from + i] & 0xFFL) << shift;
    }
  }
}
