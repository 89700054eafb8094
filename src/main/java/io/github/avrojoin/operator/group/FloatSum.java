package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Adds up floats and doubles. Each group has its rounded sum and the sum of what rounding lost,
 * which together are nearly always exact.
 */
final class FloatSum extends Sum {
  private final boolean ofFloats;
  private double[] rounded = {};
  private double[] lost = {};

  FloatSum(Aggregate aggregate, Term term, ValueType result) {
    super(aggregate, term, result);
    ofFloats = term.type().kind() == Kind.FLOAT;
  }

  @Override
  public void resize(int groups) {
    super.resize(groups);
    rounded = Arrays.copyOf(rounded, groups);
    lost = Arrays.copyOf(lost, groups);
  }

  @Override
  void add(Flat values, int[] groups) {
    long[] bits = values.longs;
    for (int i = 0, count = values.size(); i < count; i++) {
      addTerm(
          groups[i],
          ofFloats ? Float.intBitsToFloat((int) bits[i]) : Double.longBitsToDouble(bits[i]));
    }
  }

  private void addTerm(int group, double value) {
    double left = value;
    if (Math.abs(value) <= ExactSum.HUGE) {
      left = addTo(lost, group, addTo(rounded, group, value));
    }
    if (left != 0) {
      rest(group).addDouble(left);
    }
  }

  /** Gives exactly what the addition has rounded away, by Knuth's two-sum. */
  private static double addTo(double[] sums, int group, double value) {
    double before = sums[group];
    double sum = before + value;
    double taken = sum - before;
    sums[group] = sum;
    return (before - (sum - taken)) + (value - taken);
  }

  @Override
  BigDecimal held(int group) {
    return new BigDecimal(rounded[group]).add(new BigDecimal(lost[group]));
  }

  @Override
  public void write(int group, ByteBuilder partial) {
    super.write(group, partial);
    addDouble(rounded[group], partial);
    addDouble(lost[group], partial);
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    super.merge(group, partial);
    for (int i = 0; i < 2; i++) {
      addTerm(group, Double.longBitsToDouble(partial.takeLittleEndian(Double.BYTES)));
    }
  }

  @Override
  boolean finishQuickly(int group, long values, ByteBuilder out) {
    if (isMean && lost[group] != 0) {
      return false;
    }
    addDouble(isMean ? rounded[group] / values : rounded[group] + lost[group], out);
    return true;
  }

  @Override
  public long heapBytes() {
    return super.heapBytes() + 16L * rounded.length;
  }
}
