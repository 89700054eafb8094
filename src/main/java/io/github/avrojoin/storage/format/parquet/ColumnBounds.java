package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The least and the greatest stored value of a column chunk, in the order that its type defines.
 */
final class ColumnBounds {
  private final SchemaElement type;
  private final int width;

  /**
   * The bits to flip in a negative float, so that it sorts as a whole number does; 0 for other
   * types.
   */
  private final long flipped;

  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;
  private @Nullable ByteBounds bytes;

  ColumnBounds(SchemaElement type) {
    this.type = type;
    width = PlainValues.width(type);
    flipped =
        type.getType() == Type.FLOAT
            ? Integer.MAX_VALUE
            : type.getType() == Type.DOUBLE ? Long.MAX_VALUE : 0;
  }

  /** Takes in some values, none of which is null. */
  void add(Flat values) {
    if (!values.inLongs()) {
      bytes = bytes == null ? new ByteBounds(type.getPrecision() > 0) : bytes;
      bytes.add(values);
      return;
    }
    long[] numbers = values.longs;
    int unused = Long.SIZE - Byte.SIZE * width;
    long low = least;
    long high = greatest;
    for (int i = 0, count = values.size(); i < count; i++) {
      long number = ordered((numbers[i] << unused) >> unused);
      low = Math.min(low, number);
      high = Math.max(high, number);
    }
    least = low;
    greatest = high;
  }

  /** Turns a float's bits into a number of the same order, and back. */
  private long ordered(long bits) {
    return bits ^ ((bits >> (Long.SIZE - 1)) & flipped);
  }

  /** These sort beyond the infinities, so a chunk that has one has it as a bound. */
  private boolean isNaN(long number) {
    return flipped != 0
        && Double.isNaN(
            width == Float.BYTES
                ? Float.intBitsToFloat((int) ordered(number))
                : Double.longBitsToDouble(ordered(number)));
  }

  Statistics statistics(long nulls) {
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (!knowsOrder()) {
      return statistics;
    }
    if (bytes != null) {
      bytes.describe(statistics);
    } else if (least <= greatest && !isNaN(least) && !isNaN(greatest)) {
      // A zero is written as -0.0 for the least and as 0.0 for the greatest, which are -1 and 0
      // here.
      statistics.setMin_value(plain(flipped != 0 && least == 0 ? -1 : least));
      statistics.setMax_value(plain(flipped != 0 && greatest == -1 ? 0 : greatest));
    }
    return statistics;
  }

  private byte[] plain(long number) {
    ByteBuilder plain = new ByteBuilder(Long.BYTES);
    plain.addLittleEndian(ordered(number), width);
    return plain.toArray();
  }

  /** Some types that other writers choose have an order of their own, or none. */
  private boolean knowsOrder() {
    LogicalType logical = Objects.requireNonNullElse(type.getLogicalType(), new LogicalType());
    if (AvroSchema.isUnsigned(type, Integer.SIZE) || AvroSchema.isUnsigned(type, Long.SIZE)) {
      return least >= 0;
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
