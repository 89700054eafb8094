package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.SchemaElement;

/** Values in the plain encoding. */
final class PlainValues {
  private PlainValues() {}

  /** The size of each plain value, or -1 if each starts with its own. */
  static int width(SchemaElement type) {
    return switch (type.getType()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> Long.BYTES + Integer.BYTES;
      case FIXED_LEN_BYTE_ARRAY -> type.getType_length();
      case BYTE_ARRAY -> -1;
    };
  }

  /** Booleans, eight to a byte. */
  static PageValues bits(ByteSlice page) {
    return new PageValues() {
      private int next;

      @Override
      public void read(Flat into, int count) {
        if (next + count > 8L * page.length()) {
          throw HybridDecoder.tooFew();
        }
        byte[] bytes = page.array;
        long[] values = into.longs;
        int from = page.from;
        int first = next;
        for (int i = 0; i < count; i++) {
          values[i] = bytes[from + ((first + i) >>> 3)] >> ((first + i) & 7) & 1;
        }
        next += count;
      }
    };
  }

  /** Values of one width. */
  static PageValues fixed(PageContent page, int width) {
    return (into, count) -> {
      long size = (long) count * width;
      page.fill(size);
      ByteSlice in = page.held;
      if (size > in.length()) {
        throw HybridDecoder.tooFew();
      }
      if (!into.inLongs()) {
        into.bytes = in.array;
        setRanges(in.from, width, into, count);
      } else if (width == Long.BYTES) {
        ByteBuffer.wrap(in.array, in.from, (int) size)
            .order(ByteOrder.LITTLE_ENDIAN)
            .asLongBuffer()
            .get(into.longs, 0, count);
      } else {
        readInts(in.array, in.from, into.longs, count);
      }
      in.from += (int) size;
    };
  }

  private static void readInts(byte[] bytes, int from, long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = (int) PackedBytes.get(bytes, from + Integer.BYTES * i);
    }
  }

  static void setRanges(int from, int width, Flat into, int count) {
    int[] starts = into.starts;
    int[] ends = into.ends;
    for (int i = 0; i < count; i++) {
      starts[i] = from;
      from += width;
      ends[i] = from;
    }
  }

  /** Values that each start with their length. */
  static PageValues sized(PageContent page) {
    return new PageValues() {
      @Override
      public int fitting(int count) throws IOException {
        return hold(page, count, Batch.MOST_BYTES);
      }

      @Override
      public void read(Flat into, int count) throws IOException {
        if (!page.isWhole()) {
          hold(page, count, Long.MAX_VALUE);
        }
        readSized(page.held, into, count);
      }
    };
  }

  /** Makes a page hold its next values, and says how many it took to pass so many bytes. */
  private static int hold(PageContent page, int count, long mostBytes) throws IOException {
    ByteSlice in = page.held;
    long size = 0;
    for (int i = 0; i < count; i++) {
      page.fill(size + Integer.BYTES);
      if (size + Integer.BYTES > in.length()) {
        break;
      }
      size += Integer.BYTES + (PackedBytes.get(in.array, in.from + (int) size) & 0xFFFF_FFFFL);
      if (size > mostBytes) {
        return i + 1;
      }
    }
    page.fill(size);
    return count;
  }

  private static void readSized(ByteSlice in, Flat into, int count) {
    byte[] bytes = in.array;
    int[] starts = into.starts;
    int[] ends = into.ends;
    int at = in.from;
    int end = in.to;
    for (int i = 0; i < count; i++) {
      int length = (int) PackedBytes.get(bytes, at);
      at += Integer.BYTES;
      if (length < 0 || length > end - at) {
        throw at > end
            ? HybridDecoder.tooFew()
            : new MalformedRowException("a value runs past the end of its page");
      }
      starts[i] = at;
      at += length;
      ends[i] = at;
    }
    into.bytes = bytes;
    in.from = at;
  }

  /** Takes a number of four bytes off an array that has eight to spare. */
  static int takeInt(ByteSlice in) {
    int value = (int) PackedBytes.get(in.array, in.from);
    in.from += Integer.BYTES;
    return value;
  }

  /** Points {@code value} at the content of the next value of this {@link #width}. */
  static ByteSlice take(ByteSlice in, int width, ByteSlice value) {
    int size = width < 0 ? takeInt(in) : width;
    if (size < 0 || size > in.length()) {
      throw new MalformedRowException("a value runs past the end of its page");
    }
    return in.take(size, value);
  }
}
