package io.github.avrojoin.data.row;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Appends a decimal's unscaled value, as bytes or, if {@code fixedSize} is not 0, as a fixed that
 * holds it.
 */
public final class Decimals {
  private static final int LONG_DIGITS = 18;

  private Decimals() {}

  public static void add(long unscaled, int fixedSize, ByteBuilder out) {
    int size = fixedSize;
    if (size == 0) {
      size = sizeOf(unscaled);
      out.add(size << 1);
    }
    out.addBigEndian(unscaled, size);
  }

  public static void add(BigInteger unscaled, int fixedSize, ByteBuilder out) {
    byte[] bytes = unscaled.toByteArray();
    if (fixedSize == 0) {
      out.addLong(bytes.length);
    } else if (bytes.length > fixedSize) {
      throw new MalformedRowException("a decimal has more digits than its type");
    } else {
      out.addBigEndian(unscaled.signum() < 0 ? -1 : 0, fixedSize - bytes.length);
    }
    out.add(bytes);
  }

  public static void add(BigDecimal value, int fixedSize, ByteBuilder out) {
    if (value.precision() <= LONG_DIGITS) {
      add(value.scaleByPowerOfTen(value.scale()).longValue(), fixedSize, out);
    } else {
      add(value.unscaledValue(), fixedSize, out);
    }
  }

  /** As Avro's big-decimal, in which each value has its own scale. */
  public static void addWithScale(BigDecimal value, ByteBuilder out) {
    ByteBuilder inner = new ByteBuilder(32);
    add(value, 0, inner);
    inner.addLong(value.scale());
    inner.slice().copySizedTo(out);
  }

  /** The fewest bytes that hold a number in two's complement. */
  public static int sizeOf(long unscaled) {
    return (Long.SIZE + 8 - Long.numberOfLeadingZeros(unscaled ^ (unscaled >> 63))) / 8;
  }

  /** Narrows the view of a number's bytes to eight, if those before them only repeat its sign. */
  public static void dropPadding(ByteSlice digits) {
    while (digits.length() > Long.BYTES
        && digits.array[digits.from] == digits.array[digits.from + 1] >> 7) {
      digits.from++;
    }
  }
}
