package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Printers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * The encoding of a key's parts. Each starts with a tag and marks its own end, so parts never run
 * together and anything may follow a key without changing its order. Bucketed tables are hashed and
 * sorted by these bytes: a change here needs a new version of that format.
 *
 * <ul>
 *   <li>Null is its tag alone, and so are the two ends of time, which are never stored.
 *   <li>An exact number is its floor (the tag holds the sign and the length), then its decimal
 *       places and a zero. Dates and times are numbers of seconds.
 *   <li>A float is its eight bytes, flipped so that they sort.
 *   <li>Text and bytes end in two zeros; a zero within is followed by 0xFF.
 * </ul>
 */
public final class KeyBytes {
  static final int NULL = 0;
  static final int EARLIEST = 0x10;
  private static final int HUGE_NEGATIVE = 0x16;
  private static final int MINUS_ONE = 0x1F;
  private static final int ZERO = 0x20;
  private static final int HUGE_POSITIVE = 0x29;
  static final int LATEST = 0x2F;
  private static final int FLOAT = 0x30;
  static final int TEXT = 0x40;

  static final int MOST_WHOLE_BYTES = 2 + Long.BYTES;

  public static final long NOT_WHOLE = Long.MIN_VALUE;

  private KeyBytes() {}

  static void addNumber(long value, ByteBuilder out) {
    out.setLength(setWhole(value, out.reserve(MOST_WHOLE_BYTES), out.length()));
  }

  static void addNumber(long unscaled, int scale, ByteBuilder out) {
    if (scale > 18) {
      addNumber(BigDecimal.valueOf(unscaled, scale), out);
      return;
    }
    long unit = 1;
    for (int i = 0; i < scale; i++) {
      unit *= 10;
    }
    addFloor(Math.floorDiv(unscaled, unit), out);
    for (long rest = Math.floorMod(unscaled, unit); rest != 0; rest %= unit) {
      unit /= 10;
      out.add((int) ('0' + rest / unit));
    }
    out.add(0);
  }

  static void addNumber(BigDecimal value, ByteBuilder out) {
    BigDecimal floor = value.setScale(0, RoundingMode.FLOOR);
    BigInteger whole = floor.unscaledValue();
    if (whole.bitLength() < Long.SIZE) {
      addFloor(whole.longValue(), out);
    } else {
      byte[] bytes = whole.toByteArray();
      out.add(whole.signum() < 0 ? HUGE_NEGATIVE : HUGE_POSITIVE);
      out.addBigEndian((long) whole.signum() * bytes.length, Integer.BYTES);
      out.add(bytes);
    }
    BigDecimal places = value.subtract(floor);
    if (places.signum() != 0) {
      out.addText(places.stripTrailingZeros().toPlainString().substring("0.".length()));
    }
    out.add(0);
  }

  private static void addFloor(long value, ByteBuilder out) {
    addNumber(value, out);
    out.setLength(out.length() - 1);
  }

  static void addFloat(double value, ByteBuilder out) {
    // Adding zero turns -0.0 into 0.0, and doubleToLongBits knows only one NaN.
    long bits = Double.doubleToLongBits(value + 0.0);
    out.add(FLOAT);
    out.addBigEndian(bits ^ ((bits >> 63) | Long.MIN_VALUE), Long.BYTES);
  }

  static void addText(ByteSlice text, ByteBuilder out) {
    byte[] to = out.reserve(2 * text.length() + 3 + Long.BYTES);
    byte[] from = text.array;
    int at = out.length();
    to[at++] = TEXT;
    int i = text.from;
    // Eight bytes at a step, until one of them is a zero.
    for (int step; i < text.to && i <= from.length - Long.BYTES; i += step, at += step) {
      long word = PackedBytes.get(from, i);
      step = Math.min(Long.BYTES, text.to - i);
      if (Long.numberOfTrailingZeros(PackedBytes.find(word, 0)) >>> 3 < step) {
        break;
      }
      PackedBytes.set(to, at, word);
    }
    for (; i < text.to; i++) {
      to[at++] = from[i];
      if (from[i] == 0) {
        to[at++] = -1;
      }
    }
    to[at++] = 0;
    to[at++] = 0;
    out.setLength(at);
  }

  /** Where the part that starts at {@code at} ends. */
  public static int endOfPart(byte[] key, int at) {
    int tag = key[at];
    if (tag == NULL || tag == EARLIEST || tag == LATEST || tag == FLOAT) {
      return at + (tag == FLOAT ? 1 + Long.BYTES : 1);
    }
    if (tag == TEXT) {
      while (key[at] != 0 || key[at + 1] != 0) {
        at++;
      }
      return at + 2;
    }
    at = endOfFloor(key, at);
    while (key[at++] != 0) {}
    return at;
  }

  private static int endOfFloor(byte[] key, int at) {
    int tag = key[at];
    if (tag == HUGE_NEGATIVE || tag == HUGE_POSITIVE) {
      return at + 1 + Integer.BYTES + Math.abs(ByteBuffer.wrap(key).getInt(at + 1));
    }
    return at + 1 + (tag >= ZERO ? tag - ZERO : MINUS_ONE - tag);
  }

  /** Points {@code prefix} at the first parts of a key. */
  public static ByteSlice prefix(ByteSlice key, int parts, ByteSlice prefix) {
    int end = key.from;
    for (int i = 0; i < parts; i++) {
      end = endOfPart(key.array, end);
    }
    return prefix.set(key.array, key.from, end);
  }

  public static boolean isText(byte[] key, int at) {
    return key[at] == TEXT;
  }

  public static boolean isNull(byte[] key, int at) {
    return key[at] == NULL;
  }

  /** Whether a part is a number that has a {@link #number}. Dates and times count as such. */
  public static boolean isFiniteNumber(byte[] key, int at) {
    return isExact(key, at) || (key[at] == FLOAT && isFinite(key, at));
  }

  static boolean isExact(byte[] key, int at) {
    return key[at] >= HUGE_NEGATIVE && key[at] <= HUGE_POSITIVE;
  }

  /** A key's first eight bytes, as a number that orders as they do if it is taken as unsigned. */
  public static long head(ByteSlice key) {
    if (key.length() >= Long.BYTES) {
      return Long.reverseBytes(PackedBytes.get(key.array, key.from));
    }
    long head = 0;
    for (int at = key.from; at < key.to; at++) {
      head = head << Byte.SIZE | (key.array[at] & 0xFF);
    }
    return head << (Byte.SIZE * (Long.BYTES - key.length()));
  }

  public static boolean hasNull(ByteSlice key) {
    for (int at = key.from; at < key.to; at = endOfPart(key.array, at)) {
      if (key.array[at] == NULL) {
        return true;
      }
    }
    return false;
  }

  /** Whether a part that is a number, a time or a float has a {@link #number}. */
  public static boolean isFinite(byte[] key, int at) {
    return key[at] == FLOAT
        ? Double.isFinite(floating(key, at))
        : key[at] != EARLIEST && key[at] != LATEST;
  }

  /** The value of a part that is a number, a time or a finite float. */
  public static BigDecimal number(byte[] key, int at) {
    int tag = key[at];
    if (tag == FLOAT) {
      return BigDecimal.valueOf(floating(key, at));
    }
    int end = endOfFloor(key, at);
    BigInteger whole;
    if (tag == HUGE_NEGATIVE || tag == HUGE_POSITIVE) {
      whole = new ByteSlice().set(key, at + 1 + Integer.BYTES, end).asBigInteger();
    } else {
      long value = tag >= ZERO ? 0 : -1;
      for (int i = at + 1; i < end; i++) {
        value = value << 8 | (key[i] & 0xFF);
      }
      whole = BigInteger.valueOf(value);
    }
    ByteSlice places = new ByteSlice().set(key, end, endOfPart(key, at) - 1);
    return places.isEmpty()
        ? new BigDecimal(whole)
        : new BigDecimal(whole).add(new BigDecimal("0." + places));
  }

  private static double floating(byte[] key, int at) {
    long flipped = ByteBuffer.wrap(key).getLong(at + 1);
    return Double.longBitsToDouble(flipped ^ ((~flipped >> 63) | Long.MIN_VALUE));
  }

  /** The key as users read it; the parts of a composite one in brackets. */
  public static String describe(ByteSlice key, List<KeyDomain> domains) {
    List<String> parts = new ArrayList<>();
    for (int at = key.from; at < key.to; at = endOfPart(key.array, at)) {
      parts.add(describePart(key.array, at, domains.get(parts.size())));
    }
    return parts.size() == 1 ? parts.get(0) : "(" + String.join(", ", parts) + ")";
  }

  public static String describePart(byte[] key, int at, KeyDomain domain) {
    if (key[at] == NULL || key[at] == FLOAT) {
      return key[at] == NULL ? "null" : Double.toString(floating(key, at));
    }
    if (key[at] == EARLIEST || key[at] == LATEST) {
      return key[at] == EARLIEST ? "-infinity" : "infinity";
    }
    if (key[at] == TEXT) {
      ByteBuilder content = new ByteBuilder();
      for (int i = at + 1, end = endOfPart(key, at) - 2; i < end; i += key[i] == 0 ? 2 : 1) {
        content.add(key[i]);
      }
      return domain == KeyDomain.BYTES
          ? Base64.getEncoder().encodeToString(content.toArray())
          : content.toString();
    }
    BigDecimal number = number(key, at);
    if (domain == KeyDomain.BOOLEAN) {
      return String.valueOf(number.signum() != 0);
    }
    return domain.isTime()
        ? Printers.time(Kind.valueOf(domain.name()), number)
        : number.toPlainString();
  }

  /** Writes a whole number into an array with a word to spare, and gives the place after it. */
  static int setWhole(long value, byte[] to, int at) {
    int size = floorSize(value);
    to[at] = (byte) (value < 0 ? MINUS_ONE - size : ZERO + size);
    PackedBytes.set(to, at + 1, Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * size)));
    to[at + 1 + size] = 0;
    return at + size + 2;
  }

  private static int floorSize(long value) {
    return (Long.SIZE + 7 - Long.numberOfLeadingZeros(value ^ (value >> 63))) >>> 3;
  }

  /**
   * Writes a text between arrays with two words to spare, and gives the place after it; -1 if it
   * has a zero.
   */
  static int setPlainText(byte[] from, int start, int length, byte[] to, int at) {
    to[at] = TEXT;
    long zeros = copyWords(from, start, length, to, at + 1);
    for (int done = 2 * Long.BYTES; done < length; done += 2 * Long.BYTES) {
      zeros |= copyWords(from, start + done, length - done, to, at + 1 + done);
    }
    to[at + 1 + length] = 0;
    to[at + 2 + length] = 0;
    return zeros == 0 ? at + length + 3 : -1;
  }

  /** Copies two words, and marks the zeros among their first so many bytes. */
  private static long copyWords(byte[] from, int start, int length, byte[] to, int at) {
    long low = PackedBytes.get(from, start);
    long high = PackedBytes.get(from, start + Long.BYTES);
    PackedBytes.set(to, at, low);
    PackedBytes.set(to, at + Long.BYTES, high);
    return (PackedBytes.find(low, 0) & PackedBytes.first(length))
        | (PackedBytes.find(high, 0) & PackedBytes.first(length - Long.BYTES));
  }

  /**
   * The value of a key that is one whole number, in an array with a word to spare; else {@link
   * #NOT_WHOLE}.
   */
  public static long whole(byte[] key, int from, int to) {
    int size = to - from - 2;
    int tag = key[from];
    if (size < 0 || size > Long.BYTES || (tag != ZERO + size && tag != MINUS_ONE - size)) {
      return NOT_WHOLE;
    }
    // Each shift is made in halves, since one of 64 places would move nothing.
    int half = size * Byte.SIZE / 2;
    long sign = tag < ZERO ? -1 : 0;
    return Long.reverseBytes(PackedBytes.get(key, from + 1))
            >>> (Integer.SIZE - half)
            >>> (Integer.SIZE - half)
        | sign << half << half;
  }

  /** Whether some part of a key is text such as 007. */
  public static boolean hasLeadingZero(ByteSlice key) {
    for (int at = key.from; at < key.to; at = endOfPart(key.array, at)) {
      if (key.array[at] == TEXT
          && Numbers.hasLeadingZero(new ByteSlice().set(key.array, at + 1, key.to))) {
        return true;
      }
    }
    return false;
  }
}
