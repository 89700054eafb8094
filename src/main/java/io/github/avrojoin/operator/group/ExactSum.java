package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import java.math.BigDecimal;
import java.util.Arrays;

/** A sum that is never rounded, so that it does not depend on the order of its terms. */
final class ExactSum {
  private static final double[] NONE = {};

  /** No number of doubles below this can overflow together. */
  static final double HUGE = 1e280;

  private BigDecimal exact = BigDecimal.ZERO;

  /** Doubles whose digits do not overlap, as in Shewchuk's method. Decimals would be far slower. */
  private double[] doubles = NONE;

  private int size;

  /** The sum of the infinities and NaNs. */
  private double infinite;

  void add(BigDecimal value) {
    exact = exact.add(value);
  }

  void addDouble(double value) {
    if (!Double.isFinite(value)) {
      infinite += value;
      return;
    }
    if (Math.abs(value) > HUGE) {
      exact = exact.add(new BigDecimal(value));
      return;
    }
    double carried = value;
    int kept = 0;
    for (int i = 0; i < size; i++) {
      double sum = carried + doubles[i];
      double taken = sum - carried;
      double lost = (carried - (sum - taken)) + (doubles[i] - taken);
      if (lost != 0) {
        doubles[kept++] = lost;
      }
      carried = sum;
    }
    if (kept == doubles.length) {
      doubles = Arrays.copyOf(doubles, kept + 2);
    }
    doubles[kept] = carried;
    size = kept + 1;
  }

  void write(ByteBuilder partial) {

    Decimals.add(exact, 0, partial);
    partial.addLong(exact.scale());
    partial.addLong(size + (isFinite() ? 0L : 1L));
    for (int i = 0; i < size; i++) {
      partial.addLittleEndian(Double.doubleToLongBits(doubles[i]), Double.BYTES);
    }
    if (!isFinite()) {
      partial.addLittleEndian(Double.doubleToLongBits(infinite), Double.BYTES);
    }
  }

  void merge(ByteSlice partial) {

    ByteSlice digits = partial.takeSized(new ByteSlice());
    int scale = partial.takeInt();
    exact =
        exact.add(
            digits.length() <= Long.BYTES
                ? BigDecimal.valueOf(digits.asBigEndian(), scale)
                : new BigDecimal(digits.asBigInteger(), scale));
    for (int left = partial.takeInt(); left > 0; left--) {
      addDouble(Double.longBitsToDouble(partial.takeLittleEndian(Double.BYTES)));
    }
  }

  boolean isFinite() {
    return infinite == 0;
  }

  double infinite() {
    return infinite;
  }

  /** The sum of its finite terms. */
  BigDecimal value() {
    BigDecimal total = exact;
    for (int i = 0; i < size; i++) {
      total = total.add(new BigDecimal(doubles[i]));
    }
    return total;
  }
}
