package io.github.avrojoin.operator.group;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Types;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A sum or a mean that is never rounded on its way. A subclass keeps each group's sum in plain
 * arrays, and sets aside here what those cannot hold.
 */
abstract class Sum implements Accumulator {
  /** The index before a value in the type of a result, whose first branch is null. */
  private static final int VALUE = 1;

  private static final int BYTES_PER_REST = 160;
  final boolean isMean;
  final ValueType result;
  private final Expression argument;
  private final Count count;
  private @Nullable ExactSum[] rests = {};
  private long restCount;

  Sum(Aggregate aggregate, Term term, ValueType result) {
    isMean = aggregate.function() == Aggregate.Function.AVG;
    argument = aggregate.argument();
    count = new Count(term);
    this.result = result;
  }

  abstract void add(Flat values, int[] groups);

  /** What the arrays hold for a group. */
  abstract BigDecimal held(int group);

  /** Appends the result of a group that has no rest, and says so, if that takes no big numbers. */
  abstract boolean finishQuickly(int group, long values, ByteBuilder out);

  final ExactSum rest(int group) {
    ExactSum rest = rests[group];
    if (rest == null) {
      rest = new ExactSum();
      rests[group] = rest;
      restCount++;
    }
    return rest;
  }

  @Override
  public void resize(int groups) {
    count.resize(groups);
    rests = Arrays.copyOf(rests, groups);
    restCount = Math.min(restCount, groups);
  }

  @Override
  public final void add(Batch rows, int[] groups) {
    add(count.counted(rows, groups), groups);
  }

  @Override
  public void write(int group, ByteBuilder partial) {
    count.write(group, partial);
    ExactSum rest = rests[group];
    partial.add(rest == null ? 0 : 1);
    if (rest != null) {
      rest.write(partial);
    }
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    count.merge(group, partial);
    if (partial.takeByte() != 0) {
      rest(group).merge(partial);
    }
  }

  @Override
  public final void finish(Group group, ByteBuilder out) {
    long values = count.of(group);
    out.addLong(values == 0 ? 0 : VALUE);
    ExactSum rest = rests[group.number()];
    if (values == 0 || (rest == null && finishQuickly(group.number(), values, out))) {
      return;
    }
    if (rest != null && !rest.isFinite()) {
      addDouble(rest.infinite(), out);
      return;
    }
    BigDecimal total = rest == null ? held(group.number()) : held(group.number()).add(rest.value());
    if (isMean) {
      addDouble(
          total.divide(BigDecimal.valueOf(values), MathContext.DECIMAL128).doubleValue(), out);
    } else {
      addTotal(total, out);
    }
  }

  private void addTotal(BigDecimal total, ByteBuilder out) {
    switch (result.kind()) {
      case DOUBLE -> {
        requireInRange(Double.isFinite(total.doubleValue()), total);
        addDouble(total.doubleValue(), out);
      }
      case LONG -> {
        requireInRange(total.toBigInteger().bitLength() < Long.SIZE, total);
        out.addLong(total.longValue());
      }
      case DECIMAL -> {
        BigDecimal scaled = total.setScale(result.scale());
        requireInRange(scaled.precision() <= Types.precision(result.schema()), total);
        Decimals.add(scaled, 0, out);
      }
      default -> Decimals.addWithScale(total, out);
    }
  }

  private void requireInRange(boolean fits, BigDecimal total) {
    if (!fits) {
      throw argument.failure(
          Message.plain(total.round(MathContext.DECIMAL128) + " is out of range for " + result));
    }
  }

  static void addDouble(double value, ByteBuilder out) {
    out.addLittleEndian(Double.doubleToLongBits(value), Double.BYTES);
  }

  @Override
  public long heapBytes() {
    return count.heapBytes() + 4L * rests.length + BYTES_PER_REST * restCount;
  }
}
