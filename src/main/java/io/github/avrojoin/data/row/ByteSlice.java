package io.github.avrojoin.data.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * A view of bytes that belong to someone else, and a cursor over them: each {@code take} reads from
 * the front. It is valid only until its owner moves on, so whoever keeps the bytes must copy them.
 */
public final class ByteSlice {
  private static final byte[] EMPTY = {};

  public byte[] array = EMPTY;
  public int from;
  public int to;

  public static ByteSlice of(byte[] bytes) {
    return new ByteSlice().set(bytes, 0, bytes.length);
  }

  public static ByteSlice of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public ByteSlice set(byte[] array, int from, int to) {
    this.array = array;
    this.from = from;
    this.to = to;
    return this;
  }

  public ByteSlice set(ByteBuilder bytes) {
    return set(bytes.array(), 0, bytes.length());
  }

  public ByteSlice set(ByteSlice other) {
    return set(other.array, other.from, other.to);
  }

  public int length() {
    return to - from;
  }

  public boolean isEmpty() {
    return from >= to;
  }

  public boolean isAscii() {
    return isAscii(array, from, to);
  }

  public static boolean isAscii(byte[] array, int from, int to) {
    long bits = 0;
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      bits |= PackedBytes.get(array, at);
    }
    for (; at < to; at++) {
      bits |= array[at];
    }
    return (bits & PackedBytes.HIGH_BITS) == 0;
  }

  public int takeByte() {
    return array[from++] & 0xFF;
  }

  public long takeLong() {
    int first = array[from];
    if (first < 0) {
      return takeLongerVarint();
    }
    from++;
    return (first >>> 1) ^ -(first & 1L);
  }

  private long takeLongerVarint() {
    byte[] bytes = array;
    int at = from;
    // A loop over the bytes would mispredict its end wherever the lengths vary.
    long word = at <= bytes.length - Long.BYTES ? PackedBytes.get(bytes, at) : -1;
    long ends = ~word & PackedBytes.HIGH_BITS;
    if (ends != 0) {
      from = at + ((Long.numberOfTrailingZeros(ends) + 1) >>> 3);
      long bits = PackedBytes.squeeze(word & (ends ^ (ends - 1)));
      return (bits >>> 1) ^ -(bits & 1);
    }
    int first = bytes[at++];
    long bits = first & 0x7F;
    for (int shift = 7; first < 0; shift += 7) {
      first = bytes[at++];
      bits |= (long) (first & 0x7F) << shift;
    }
    from = at;
    return (bits >>> 1) ^ -(bits & 1);
  }

  public int takeInt() {
    return (int) takeLong();
  }

  /** The number of items in the next block of an array or a map; 0 at its end. */
  public int takeBlockCount() {
    int count = takeInt();
    if (count < 0) {
      takeLong();
    }
    return Math.abs(count);
  }

  /** Points {@code value} at the next {@code size} bytes. */
  public ByteSlice take(int size, ByteSlice value) {
    value.set(array, from, from + size);
    from += size;
    return value;
  }

  /** Points {@code value} at the content of the next Avro string or bytes. */
  public ByteSlice takeSized(ByteSlice value) {
    return take(takeInt(), value);
  }

  public long takeLittleEndian(int size) {
    long value = 0;
    for (int i = 0; i < size; i++) {
      value |= (long) takeByte() << (8 * i);
    }
    return value;
  }

  /** The content as a two's complement number of at most eight bytes. */
  public long asBigEndian() {
    if (from < to && length() <= Long.BYTES && from <= array.length - Long.BYTES) {
      return Long.reverseBytes(PackedBytes.get(array, from))
          >> (Byte.SIZE * (Long.BYTES - length()));
    }
    long value = isEmpty() ? 0 : array[from];
    for (int i = from + 1; i < to; i++) {
      value = value << 8 | (array[i] & 0xFF);
    }
    return value;
  }

  public BigInteger asBigInteger() {
    return isEmpty() ? BigInteger.ZERO : new BigInteger(array, from, length());
  }

  public boolean sameAs(byte[] other, int otherFrom, int otherTo) {
    return compareWith(other, otherFrom, otherTo) == 0;
  }

  public boolean sameAs(ByteBuilder other) {
    return sameAs(other.array(), 0, other.length());
  }

  /** Compares as unsigned bytes. */
  public int compareWith(ByteSlice other) {
    return compareWith(other.array, other.from, other.to);
  }

  private int compareWith(byte[] other, int otherFrom, int otherTo) {
    int shared = Math.min(length(), otherTo - otherFrom);
    if (shared > Long.BYTES
        || from > array.length - Long.BYTES
        || otherFrom > other.length - Long.BYTES) {
      return Arrays.compareUnsigned(array, from, to, other, otherFrom, otherTo);
    }
    // Most keys are this short, and Arrays would compare them byte by byte.
    int same =
        Long.numberOfTrailingZeros(PackedBytes.get(array, from) ^ PackedBytes.get(other, otherFrom))
            >>> 3;
    return same < shared
        ? Byte.compareUnsigned(array[from + same], other[otherFrom + same])
        : length() - (otherTo - otherFrom);
  }

  public void copyTo(ByteBuilder out) {
    out.add(array, from, to);
  }

  public void copySizedTo(ByteBuilder out) {
    out.addSized(array, from, to);
  }

  public byte[] toArray() {
    return Arrays.copyOfRange(array, from, to);
  }

  /** The content, read as UTF-8. */
  @Override
  public String toString() {
    return new String(array, from, length(), UTF_8);
  }

  /** Steps over the next Avro string or bytes. */
  public void skipSized() {
    int size = takeInt();
    from += size;
  }
}
