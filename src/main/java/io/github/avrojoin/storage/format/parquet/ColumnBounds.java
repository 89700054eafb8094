package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** The least and the greatest value of a column chunk, in the order that its type defines. */
final class ColumnBounds {
  /** Longer values would swell the footer. */
  private static final int LONGEST = 256;

  private final SchemaElement type;
  private final int width;
  private final boolean isNumber;
  private long leastNumber = Long.MAX_VALUE;
  private long greatestNumber = Long.MIN_VALUE;
  private final ByteBuilder least = new ByteBuilder(0);
  private final ByteBuilder greatest = new ByteBuilder(0);
  private long leastHead;
  private long greatestHead;
  private boolean hasBytes;
  private boolean hasNaN;

  ColumnBounds(SchemaElement type) {
    this.type = type;
    width = PlainValues.width(type);
    isNumber = Set.of(Type.INT32, Type.INT64, Type.FLOAT, Type.DOUBLE).contains(type.getType());
  }

  /** Takes in some plain values, whose array has eight bytes to spare. */
  void add(ByteSlice plain, int count) {
    if (!isNumber) {
      addBytes(plain, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      long number =
          ordered(
              width == Integer.BYTES ? PlainValues.takeInt(plain) : PlainValues.takeLong(plain));
      leastNumber = Math.min(leastNumber, number);
      greatestNumber = Math.max(greatestNumber, number);
    }
  }

  private void addBytes(ByteSlice plain, int count) {
    ByteSlice value = new ByteSlice();
    ByteSlice bound = new ByteSlice();
    for (int i = 0; i < count; i++) {
      long head = head(PlainValues.take(plain, width, value));
      if (!hasBytes
          || head < leastHead
          || (head == leastHead && value.compareWith(bound.set(least)) < 0)) {
        leastHead = head;
        least.clear();
        value.copyTo(least);
      }
      if (!hasBytes
          || head > greatestHead
          || (head == greatestHead && value.compareWith(bound.set(greatest)) > 0)) {
        greatestHead = head;
        greatest.clear();
        value.copyTo(greatest);
      }
      hasBytes = true;
    }
  }

  /** A value's first eight bytes, as a number of the same order. Those of a decimal have a sign. */
  private long head(ByteSlice value) {
    long word = PackedBytes.get(value.array, value.from);
    long own =
        value.length() < Long.BYTES ? word & ((1L << (Byte.SIZE * value.length())) - 1) : word;
    return Long.reverseBytes(own) ^ (type.getPrecision() > 0 ? 0 : Long.MIN_VALUE);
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

  Statistics statistics(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (!knowsOrder()) {
      return statistics;
    }
    if (leastNumber <= greatestNumber && !hasNaN) {
      // A zero is written as -0.0 for the least and as 0.0 for the greatest, which are -1 and 0
      // here.
      boolean floating = type.getType() == Type.FLOAT || type.getType() == Type.DOUBLE;
      statistics.setMin_value(plain(floating && leastNumber == 0 ? -1 : leastNumber));
      statistics.setMax_value(plain(floating && greatestNumber == -1 ? 0 : greatestNumber));
    } else if (hasBytes && Math.max(least.length(), greatest.length()) <= LONGEST) {
      statistics.setMin_value(least.toArray()).setMax_value(greatest.toArray());
    }
    return statistics;
  }

  private byte[] plain(long number) {
    ByteBuilder bytes = new ByteBuilder(Long.BYTES);
    bytes.addLittleEndian(ordered(number), width);
    return bytes.toArray();
  }

  /** Some types that other writers choose have an order of their own, or none. */
  private boolean knowsOrder() {
    LogicalType logical = Objects.requireNonNullElse(type.getLogicalType(), new LogicalType());
    if (AvroSchema.isUnsigned(type, Integer.SIZE) || AvroSchema.isUnsigned(type, Long.SIZE)) {
      return leastNumber >= 0;
    }
    if (logical.isSetDECIMAL() || type.getConverted_type() == ConvertedType.DECIMAL) {
      return width > 0 && type.isSetPrecision();
    }
    return type.getType() != Type.INT96
        && type.getConverted_type() != ConvertedType.INTERVAL
        && !logical.isSetFLOAT16()
        && !logical.isSetGEOMETRY()
        && !logical.isSetGEOGRAPHY();
  }
}
