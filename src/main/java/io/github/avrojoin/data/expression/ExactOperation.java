package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.Flat;
import java.math.BigDecimal;

/**
 * Adds, subtracts, multiplies or takes the remainder of exact numbers, in longs as far as those
 * reach.
 */
final class ExactOperation implements Term.Kernel {
  private final Operation operation;
  private final ValueType type;
  private final Exacts left;
  private final Exacts right;
  private final Exacts result;

  ExactOperation(Operation operation, ValueType left, ValueType right, ValueType result) {
    this.operation = operation;
    type = result;
    this.left = new Exacts(left);
    this.right = new Exacts(right);
    this.result = new Exacts(result);
  }

  @Override
  public void apply(Flat[] in, Flat out) {
    Flat a = in[0];
    Flat b = in[1];
    int count = out.size();
    if (a.inLongs() && b.inLongs() && allInLongs(a.longs, b.longs, out.longs, count)) {
      return;
    }
    for (int row = 0; row < count; row++) {
      if (!out.nulls[row] && !oneInLongs(a, b, row, out)) {
        oneInFull(left.get(a, row), right.get(b, row), row, out);
      }
    }
  }

  private boolean allInLongs(long[] a, long[] b, long[] to, int count) {
    if (operation == Operation.REMAINDER) {
      return false;
    }
    if (operation == Operation.MULTIPLY) {
      return multiply(a, b, to, count) && areWithin(to, count, result.most);
    }
    long aFactor = Exacts.power(result.scale - left.scale);
    long bFactor = Exacts.power(result.scale - right.scale);
    return aFactor > 0
        && bFactor > 0
        && add(a, aFactor, b, operation == Operation.ADD ? bFactor : -bFactor, to, count)
        && areWithin(to, count, result.most);
  }

  private static boolean multiply(long[] a, long[] b, long[] to, int count) {
    long lost = 0;
    for (int i = 0; i < count; i++) {
      long product = a[i] * b[i];
      lost |= Math.multiplyHigh(a[i], b[i]) ^ (product >> 63);
      to[i] = product;
    }
    return lost == 0;
  }

  private static boolean add(long[] a, long aFactor, long[] b, long bFactor, long[] to, int count) {
    long aBits = 0;
    long bBits = 0;
    for (int i = 0; i < count; i++) {
      aBits |= a[i] ^ (a[i] >> 63);
      bBits |= b[i] ^ (b[i] >> 63);
      to[i] = a[i] * aFactor + b[i] * bFactor;
    }
    // If each product is below half of a long's range, so that their sum is within it, nothing has
    // wrapped.
    return aBits < Long.MAX_VALUE / 2 / aFactor && bBits < Long.MAX_VALUE / 2 / Math.abs(bFactor);
  }

  private static boolean areWithin(long[] values, int count, long most) {
    boolean outside = false;
    for (int i = most == Long.MAX_VALUE ? count : 0; i < count; i++) {
      outside |= values[i] > most || values[i] < -most;
    }
    return !outside;
  }

  private boolean oneInLongs(Flat a, Flat b, int row, Flat out) {
    long x = left.unscaled(a, row);
    long y = right.unscaled(b, row);
    if (operation == Operation.MULTIPLY) {
      return result.trySet(out, row, Exacts.times(x, y), left.scale + right.scale);
    }
    int scale = Math.max(left.scale, right.scale);
    x = Exacts.raised(x, scale - left.scale);
    y = Exacts.raised(y, scale - right.scale);
    if (operation == Operation.REMAINDER) {
      return y != 0
          && x != Exacts.TOO_LARGE
          && y != Exacts.TOO_LARGE
          && result.trySet(out, row, x % y, scale);
    }
    return result.trySet(out, row, Exacts.plus(x, operation == Operation.ADD ? y : -y), scale);
  }

  private void oneInFull(BigDecimal x, BigDecimal y, int row, Flat out) {
    if (operation == Operation.REMAINDER && y.signum() == 0) {
      out.setNull(row);
      return;
    }
    BigDecimal value =
        switch (operation) {
          case ADD -> x.add(y);
          case SUBTRACT -> x.subtract(y);
          case MULTIPLY -> x.multiply(y);
          default -> x.remainder(y).setScale(Math.max(x.scale(), y.scale()));
        };
    if (!result.fits(value)) {
      throw Arithmetic.overflow(x, operation, y, type);
    }
    result.set(out, row, value);
  }
}
