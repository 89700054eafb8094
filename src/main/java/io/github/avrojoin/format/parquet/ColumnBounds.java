package io.github.avrojoin.format.parquet;

import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import java.util.Set;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value of a column chunk, in the order that its type defines. */
final class ColumnBounds {
  /** Longer values would swell the footer. */
  private static final int LONGEST = 256;

  private final SchemaElement type;
  private final int width;
  private final boolean isNumber;
  private long leastNumber = Long.MAX_VALUE;
  private long greatestNumber = Long.MIN_VALUE;
  private @Nullable ByteSlice least;
  private @Nullable ByteSlice greatest;
  private boolean hasNaN;

  ColumnBounds(SchemaElement type) {
    this.type = type;
    width = PlainValues.width(type);
    isNumber = Set.of(Type.INT32, Type.INT64, Type.FLOAT, Type.DOUBLE).contains(type.getType());
  }

  /** Takes in some plain values. */
  void add(ByteSlice plain, int count) {
    ByteSlice value = new ByteSlice();
    for (int i = 0; i < count; i++) {
      if (isNumber) {
        long number =
            ordered(
                width == Integer.BYTES ? PlainValues.takeInt(plain) : PlainValues.takeLong(plain));
        leastNumber = Math.min(leastNumber, number);
        greatestNumber = Math.max(greatestNumber, number);
        continue;
      }
      PlainValues.take(plain, width, value);
      if (least == null || compare(value, least) < 0) {
        least = ByteSlice.of(value.toArray());
      }
      if (greatest == null || compare(value, greatest) > 0) {
        greatest = ByteSlice.of(value.toArray());
      }
    }
  }

  /** Turns a float's bits into a number of the same order, and back. */
  private long ordered(long bits) {
    if (type.getType() == Type.FLOAT) {
      hasNaN |= Float.isNaN(Float.intBitsToFloat((int) bits));
      return bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
    }
    if (type.getType() == Type.DOUBLE) {
      hasNaN |= Double.isNaN(Double.longBitsToDouble(bits));
      return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }
    return bits;
  }

  private int compare(ByteSlice a, ByteSlice b) {
    if (a.isEmpty() || b.isEmpty() || a.array[a.from] == b.array[b.from]) {
      return a.compareWith(b);
    }
    return type.isSetPrecision()
        ? Byte.compare(a.array[a.from], b.array[b.from])
        : Byte.compareUnsigned(a.array[a.from], b.array[b.from]);
  }

  Statistics statistics(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (leastNumber <= greatestNumber && !hasNaN) {
      // A zero is written as -0.0 for the least and as 0.0 for the greatest, which are -1 and 0
      // here.
      boolean floating = type.getType() == Type.FLOAT || type.getType() == Type.DOUBLE;
      statistics.setMin_value(plain(floating && leastNumber == 0 ? -1 : leastNumber));
      statistics.setMax_value(plain(floating && greatestNumber == -1 ? 0 : greatestNumber));
    } else if (least != null
        && greatest != null
        && Math.max(least.length(), greatest.length()) <= LONGEST) {
      statistics.setMin_value(least.array).setMax_value(greatest.array);
    }
    return statistics;
  }

  private byte[] plain(long number) {
    ByteBuilder bytes = new ByteBuilder(Long.BYTES);
    bytes.addLittleEndian(ordered(number), width);
    return bytes.toArray();
  }
}
