package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** The values of a page that is being written, in the plain encoding. */
final class PlainPage {
  /**
   * Room for the levels of a page with no nulls, so that its values are compressed where they lie.
   */
  private static final int HEADROOM = 16;

  private final int width;
  private final boolean isBoolean;
  private final int usualBytes;
  private ByteBuilder bytes = new ByteBuilder(HEADROOM);

  PlainPage(SchemaElement type, int usualBytes) {
    width = PlainValues.width(type);
    isBoolean = type.getType() == Type.BOOLEAN;
    this.usualBytes = usualBytes;
    clear();
  }

  int length() {
    return bytes.length() - HEADROOM;
  }

  /** What some values would add to its length. */
  long sizeOf(Flat values) {
    return width < 0
        ? Pieces.bytesOf(values) + (long) Integer.BYTES * values.size()
        : (long) width * values.size();
  }

  /** Appends stored values, none of which is null. */
  void add(Flat values) {
    int size = Math.toIntExact(sizeOf(values));
    int at = bytes.length();
    byte[] to = bytes.reserve(size + Flat.SPARE_BYTES);
    if (!values.inLongs()) {
      addRanges(values, width < 0 ? Integer.BYTES : 0, to, at);
    } else if (width == Long.BYTES) {
      ByteBuffer.wrap(to, at, size)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .put(values.longs, 0, values.size());
    } else {
      addNarrow(values.longs, values.size(), width, to, at);
    }
    bytes.setLength(at + size);
  }

  private static void addNarrow(long[] values, int count, int width, byte[] to, int at) {
    for (int i = 0; i < count; i++) {
      PackedBytes.set(to, at + width * i, values[i]);
    }
  }

  private static void addRanges(Flat values, int lengthBytes, byte[] to, int at) {
    byte[] from = values.bytes;
    int[] starts = values.starts;
    int[] ends = values.ends;
    for (int i = 0, count = values.size(); i < count; i++) {
      int length = ends[i] - starts[i];
      PackedBytes.set(to, at, length);
      at = Pieces.copy(from, starts[i], length, to, at + lengthBytes);
    }
  }

  /** The whole content of the page, valid until it is cleared. */
  ByteSlice after(ByteBuilder levels) {
    if (isBoolean) {
      packBits();
    }
    int size = length();
    int values = Math.max(HEADROOM, levels.length());
    byte[] page = bytes.reserve(values - HEADROOM);
    if (values > HEADROOM) {
      System.arraycopy(page, HEADROOM, page, values, size);
    }
    System.arraycopy(levels.array(), 0, page, values - levels.length(), levels.length());
    return new ByteSlice().set(page, values - levels.length(), values + size);
  }

  private void packBits() {
    int packed = (length() + Byte.SIZE - 1) / Byte.SIZE;
    bytes.addLittleEndian(0, Long.BYTES);
    byte[] page = bytes.array();
    for (int i = 0; i < packed; i++) {
      // The product has the low bit of each of the eight bytes in its top byte.
      page[HEADROOM + i] =
          (byte) ((PackedBytes.get(page, HEADROOM + Byte.SIZE * i) * 0x0102040810204080L) >>> 56);
    }
    bytes.setLength(HEADROOM + packed);
  }

  void clear() {
    // If every column kept the room of its largest value, they could outgrow the writer's memory.
    if (bytes.array().length > 3 * usualBytes) {
      bytes = new ByteBuilder(HEADROOM);
    }
    bytes.setLength(HEADROOM);
  }
}
