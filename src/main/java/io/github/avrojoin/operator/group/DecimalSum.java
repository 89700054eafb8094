package io.github.avrojoin.operator.group;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.MalformedRowException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Adds up whole numbers and decimals, in a long for each group until that overflows. */
final class DecimalSum extends Sum {
  /** A double holds every whole number below this. */
  private static final long EXACT_IN_DOUBLE = 1L << 53;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();
  private final boolean valuesHaveScales;
  private final int typeScale;
  private final ByteSlice content = new ByteSlice();
  private final ByteSlice digits = new ByteSlice();
  private long[] sums = {};

  /** The greatest scale among each group's values, where they have their own. */
  private int[] scales = {};

  DecimalSum(Aggregate aggregate, Term term, ValueType result) {
    super(aggregate, term, result);
    valuesHaveScales = term.type().kind() == Kind.BIG_DECIMAL;
    typeScale = term.type().scale();
  }

  @Override
  public void resize(int groups) {
    super.resize(groups);
    sums = Arrays.copyOf(sums, groups);
    scales = Arrays.copyOf(scales, groups);
  }

  @Override
  void add(Flat values, int[] groups) {
    int count = values.size();
    if (values.inLongs() && !valuesHaveScales) {
      for (int i = addLongs(values.longs, groups, 0, count, sums);
          i < count;
          i = addLongs(values.longs, groups, i, count, sums)) {
        setAside(groups[i]);
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      if (values.nulls[i]) {
        continue;
      }
      if (valuesHaveScales) {
        addWithScale(groups[i], values.get(i, content));
      } else {
        rest(groups[i]).add(new BigDecimal(values.unscaled(i), typeScale));
      }
    }
  }

  /** Gives the place of the first value that would overflow, or else {@code to}. */
  private static int addLongs(long[] values, int[] groups, int from, int to, long[] sums) {
    for (int i = from; i < to; i++) {
      int group = groups[i];
      long before = sums[group];
      long sum = before + values[i];
      if (((before ^ sum) & (values[i] ^ sum)) < 0) {
        return i;
      }
      sums[group] = sum;
    }
    return to;
  }

  private void addWithScale(int group, ByteSlice value) {
    value.takeSized(digits);
    int scale = value.takeInt();
    if (Math.abs((long) scale) > Limits.NUMBER_DIGITS) {
      throw new MalformedRowException(
          "a number is longer than the limit of " + Display.count(Limits.NUMBER_DIGITS, "digit"));
    }
    if (digits.length() <= Long.BYTES) {
      addScaled(group, digits.asBigEndian(), scale);
    } else {
      rest(group).add(new BigDecimal(digits.asBigInteger(), scale));
    }
  }

  private void addScaled(int group, long unscaled, int scale) {
    if (scale > scales[group]) {
      if (!canShift(sums[group], scale - scales[group])) {
        setAside(group);
      } else {
        sums[group] *= POWERS_OF_TEN[scale - scales[group]];
      }
      scales[group] = scale;
    }
    int shift = scales[group] - scale;
    if (!canShift(unscaled, shift)) {
      rest(group).add(BigDecimal.valueOf(unscaled, scale + typeScale));
      return;
    }
    long value = unscaled * POWERS_OF_TEN[shift];
    long sum = sums[group] + value;
    if (((sums[group] ^ sum) & (value ^ sum)) < 0) {
      setAside(group);
    }
    sums[group] += value;
  }

  private static boolean canShift(long value, int places) {
    return places < POWERS_OF_TEN.length
        && Math.multiplyHigh(value, POWERS_OF_TEN[places]) == (value * POWERS_OF_TEN[places]) >> 63;
  }

  private void setAside(int group) {
    rest(group).add(held(group));
    sums[group] = 0;
  }

  @Override
  BigDecimal held(int group) {
    return BigDecimal.valueOf(sums[group], scales[group] + typeScale);
  }

  @Override
  public void write(int group, ByteBuilder partial) {
    super.write(group, partial);
    partial.addLong(sums[group]);
    partial.addLong(scales[group]);
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    super.merge(group, partial);
    addScaled(group, partial.takeLong(), partial.takeInt());
  }

  @Override
  boolean finishQuickly(int group, long values, ByteBuilder out) {
    long sum = sums[group];
    int scale = scales[group] + typeScale;
    if (isMean) {
      if (sum <= -EXACT_IN_DOUBLE
          || sum >= EXACT_IN_DOUBLE
          || !canShift(values, scale)
          || values * POWERS_OF_TEN[scale] >= EXACT_IN_DOUBLE) {
        return false;
      }
      addDouble(sum / (double) (values * POWERS_OF_TEN[scale]), out);
    } else if (valuesHaveScales) {
      return false;
    } else if (result.kind() == Kind.LONG) {
      out.addLong(sum);
    } else {
      Decimals.add(sum, 0, out);
    }
    return true;
  }

  @Override
  public long heapBytes() {
    return super.heapBytes() + 12L * sums.length;
  }
}
