package io.github.avrojoin.data.row;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes as one long, the first of them lowest, so that a loop can take eight at a step. */
public final class PackedBytes {
  public static final long HIGH_BITS = 0x8080808080808080L;
  public static final long ONES = 0x0101010101010101L;
  private static final int ONE_BYTE_LENGTHS = 64;
  private static final VarHandle VIEW =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long[] FIRST_BYTES = {
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    0xFFL,
    0xFFFFL,
    0xFF_FFFFL,
    0xFFFF_FFFFL,
    0xFF_FFFF_FFFFL,
    0xFFFF_FFFF_FFFFL,
    0xFF_FFFF_FFFF_FFFFL,
    -1
  };

  private PackedBytes() {}

  public static long get(byte[] bytes, int at) {
    return (long) VIEW.get(bytes, at);
  }

  public static void set(byte[] bytes, int at, long word) {
    VIEW.set(bytes, at, word);
  }

  /** Sets the high bit of the first byte that equals {@code wanted}, and perhaps of later ones. */
  public static long find(long word, int wanted) {
    long rest = word ^ (ONES * wanted);
    return (rest - ONES) & ~rest & HIGH_BITS;
  }

  /** Sets the high bit of every byte that equals {@code wanted}, and of no other. */
  public static long findAll(long word, int wanted) {
    long rest = word ^ (ONES * wanted);
    return ~(((rest & ~HIGH_BITS) + ~HIGH_BITS) | rest) & HIGH_BITS;
  }

  /** The low seven bits of each byte, side by side. */
  public static long squeeze(long word) {
    long pairs = (word & 0x007F007F007F007FL) | (word & 0x7F007F007F007F00L) >>> 1;
    long quads = (pairs & 0x00003FFF00003FFFL) | (pairs & 0x3FFF00003FFF0000L) >>> 2;
    return (quads & 0x000000000FFFFFFFL) | (quads & 0x0FFFFFFF00000000L) >>> 4;
  }

  /** The reverse, for a number of up to 56 bits. */
  private static long spread(long bits) {
    long quads = (bits & 0x000000000FFFFFFFL) | (bits << 4 & 0x0FFFFFFF00000000L);
    long pairs = (quads & 0x00003FFF00003FFFL) | (quads << 2 & 0x3FFF00003FFF0000L);
    return (pairs & 0x007F007F007F007FL) | (pairs << 1 & 0x7F007F007F007F00L);
  }

  /**
   * Writes a number as Avro does, into an array with a word to spare, and gives the place after it.
   */
  public static int setLong(byte[] bytes, int at, long value) {
    long bits = (value << 1) ^ (value >> 63);
    if (bits >>> 56 == 0) {
      int size = (70 - Long.numberOfLeadingZeros(bits | 1)) / 7;
      set(bytes, at, spread(bits) | (HIGH_BITS & ((1L << (Byte.SIZE * (size - 1))) - 1)));
      return at + size;
    }
    for (; bits >>> 7 != 0; bits >>>= 7) {
      bytes[at++] = (byte) (bits | 0x80);
    }
    bytes[at] = (byte) bits;
    return at + 1;
  }

  /** Writes a length as Avro does, and gives the place after it. */
  public static int setLength(byte[] bytes, int at, int length) {
    if (length >= ONE_BYTE_LENGTHS) {
      return setLong(bytes, at, length);
    }
    bytes[at] = (byte) (2 * length);
    return at + 1;
  }

  /**
   * Compares at most sixteen bytes of two arrays that have so many to spare, with no branch on
   * their number.
   */
  public static boolean areEqual(byte[] a, int aFrom, byte[] b, int bFrom, int length) {
    int first = Long.numberOfTrailingZeros(get(a, aFrom) ^ get(b, bFrom));
    int second =
        Long.numberOfTrailingZeros(get(a, aFrom + Long.BYTES) ^ get(b, bFrom + Long.BYTES));
    return first + (second & -(first >>> 6)) >= Byte.SIZE * length;
  }

  /**
   * The mask of a word's first so many bytes. The number may be as low as -8, and any above 8 gives
   * all.
   */
  public static long first(int count) {
    return FIRST_BYTES[Math.min(count, Long.BYTES) + Long.BYTES];
  }

  /**
   * The content of the Avro string at a place: its start in the high half, and its end in the low
   * one. No branch tells lengths of one byte from those of two.
   */
  public static long sized(byte[] bytes, int at) {
    int first = bytes[at];
    int more = first >> 31;
    int second = bytes[at + 1] & more;
    if (second < 0) {
      ByteSlice rest = new ByteSlice().set(bytes, at, bytes.length);
      int length = rest.takeInt();
      return (long) rest.from << Integer.SIZE | (rest.from + length);
    }
    int start = at + 1 - more;
    return (long) start << Integer.SIZE | (start + (((first & 0x7F) | second << 7) >> 1));
  }
}
