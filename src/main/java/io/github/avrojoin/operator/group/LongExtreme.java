package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Types;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The least or the greatest value of a type that a long holds. NaN is above all numbers, and -0.0
 * below 0.0.
 */
final class LongExtreme implements Accumulator {
  private static final int LONG_DIGITS = 18;
  private final Count count;
  private final Kind kind;
  private final FieldCodec codec;
  private final Flat result = new Flat();

  /** All ones for the greatest, since flipping the bits reverses the order. */
  private final long flip;

  private long[] least = {};
  private long[] converted = {};

  LongExtreme(Term term, boolean greatest) {
    count = new Count(term);
    kind = term.type().kind();
    codec = new FieldCodec(term.type().columnType());
    flip = greatest ? -1 : 0;
  }

  static boolean suits(ValueType type) {
    return switch (type.kind()) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, DATE, TIME, TIMESTAMP, LOCAL_TIMESTAMP -> true;
      case DECIMAL -> Types.precision(type.schema()) <= LONG_DIGITS;
      default -> false;
    };
  }

  @Override
  public void resize(int groups) {
    count.resize(groups);
    int kept = Math.min(groups, least.length);
    least = Arrays.copyOf(least, groups);
    Arrays.fill(least, kept, groups, Long.MAX_VALUE);
  }

  @Override
  public void add(Batch rows, int[] groups) {
    Flat values = count.counted(rows, groups);
    keepLeast(ranks(values), values.nulls, flip, groups, rows.size(), least);
  }

  private static void keepLeast(
      long[] ranks, boolean[] nulls, long flip, int[] groups, int count, long[] least) {
    for (int i = 0; i < count; i++) {
      long rank = ranks[i] ^ flip;
      if (rank < least[groups[i]] && !nulls[i]) {
        least[groups[i]] = rank;
      }
    }
  }

  /** Longs that are in the order of the values. */
  private long[] ranks(Flat values) {
    if (values.inLongs() && kind != Kind.FLOAT && kind != Kind.DOUBLE) {
      return values.longs;
    }
    converted = converted.length < values.size() ? new long[values.size()] : converted;
    for (int i = 0; i < values.size(); i++) {
      converted[i] =
          switch (kind) {
            case FLOAT ->
                ordered(Float.floatToIntBits(Float.intBitsToFloat((int) values.longs[i])));
            case DOUBLE ->
                ordered(Double.doubleToLongBits(Double.longBitsToDouble(values.longs[i])));
            default -> narrowed(values.unscaled(i));
          };
    }
    return converted;
  }

  /** Turns the bits of a float or a double into its rank, and back. */
  private long ordered(long bits) {
    return bits >= 0 ? bits : bits ^ (kind == Kind.FLOAT ? Integer.MAX_VALUE : Long.MAX_VALUE);
  }

  private static long narrowed(BigInteger unscaled) {
    if (unscaled.bitLength() >= Long.SIZE) {
      throw new MalformedRowException("a decimal has more digits than its type");
    }
    return unscaled.longValue();
  }

  @Override
  public void write(int group, ByteBuilder partial) {
    count.write(group, partial);
    partial.addLong(least[group]);
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    count.merge(group, partial);
    least[group] = Math.min(least[group], partial.takeLong());
  }

  @Override
  public void finish(Group group, ByteBuilder out) {
    long rank = least[group.number()] ^ flip;
    result.reset(1, true).longs[0] =
        kind == Kind.FLOAT || kind == Kind.DOUBLE ? ordered(rank) : rank;
    if (count.of(group) == 0) {
      result.setNull(0);
    }
    codec.encode(result, 0, out);
  }

  @Override
  public long heapBytes() {
    return count.heapBytes() + 8L * least.length;
  }
}
