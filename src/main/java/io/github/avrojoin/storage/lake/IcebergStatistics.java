package io.github.avrojoin.storage.lake;

import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.FileSummary;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Projections;
import org.apache.iceberg.types.Conversions;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest says of one file: the bounds of its columns, and its partition, such as a day or
 * a bucket.
 */
record IcebergStatistics(DataFile file, PartitionSpec spec, Schema schema, LakeSchema columns)
    implements FileSummary {
  private static final Set<Kind> WHOLE =
      Set.of(Kind.INT, Kind.LONG, Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.LOCAL_TIMESTAMP);

  @Override
  public boolean rulesOut(ColumnRange wanted) {
    return !values(wanted.column()).orElseThrow().overlaps(wanted.values())
        || liesInAnotherPartition(wanted.values(), columns.field(wanted.column()));
  }

  @Override
  public Optional<ValueRange> values(String column) {
    LakeField field = columns.field(column);
    Long nulls = file.nullValueCounts() == null ? null : file.nullValueCounts().get(field.id());
    return Optional.of(
        ValueRange.ofStatistics(
            Types.valueType(field.type()),
            bound(file.lowerBounds(), field),
            bound(file.upperBounds(), field),
            nulls == null || nulls != 0,
            nulls == null || nulls != file.recordCount()));
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.of(file.recordCount());
  }

  private @Nullable ByteSlice bound(@Nullable Map<Integer, ByteBuffer> bounds, LakeField field) {
    ByteBuffer bound = bounds == null ? null : bounds.get(field.id());
    Kind kind = Kind.of(Types.valueType(field.type()));
    // Four bytes are the date that a timestamp once was. Writers differ on the order of UUIDs.
    if (bound == null
        || kind.isNested()
        || kind == Kind.UUID_FIXED
        || kind == Kind.FIXED
        || (kind == Kind.LOCAL_TIMESTAMP && bound.remaining() < Long.BYTES)) {
      return null;
    }
    return ByteSlice.of(
        IcebergTypes.encode(
            Conversions.fromByteBuffer(schema.findType(field.id()), bound),
            Types.valueType(field.type())));
  }

  private boolean liesInAnotherPartition(ValueRange wanted, LakeField field) {
    String name = spec.schema().findColumnName(field.id());
    if (name == null || spec.getFieldsBySourceId(field.id()).isEmpty()) {
      return false;
    }
    Optional<Object> least = literal(wanted.least(), field);
    Optional<Object> greatest = literal(wanted.greatest(), field);
    // Only a test for equality rules out a bucket.
    Expression rows =
        least.isPresent() && least.equals(greatest)
            ? Expressions.equal(name, least.get())
            : Expressions.and(
                least
                    .<Expression>map(value -> Expressions.greaterThanOrEqual(name, value))
                    .orElse(Expressions.alwaysTrue()),
                greatest
                    .<Expression>map(value -> Expressions.lessThanOrEqual(name, value))
                    .orElse(Expressions.alwaysTrue()));
    return !new Evaluator(spec.partitionType(), Projections.inclusive(spec).project(rows))
        .eval(file.partition());
  }

  private static Optional<Object> literal(ValueRange.@Nullable Bound bound, LakeField field) {
    Kind kind = Kind.of(Types.valueType(field.type()));
    // The library takes a number for microseconds, whatever the column's unit.
    if (bound == null || Types.describe(field.type()).endsWith("nanos")) {
      return Optional.empty();
    }
    ByteSlice value = new ByteSlice().set(bound.value().slice());
    return kind == Kind.STRING
        ? Optional.of(value.takeSized(new ByteSlice()).toString())
        : WHOLE.contains(kind) ? Optional.of(value.takeLong()) : Optional.empty();
  }
}
