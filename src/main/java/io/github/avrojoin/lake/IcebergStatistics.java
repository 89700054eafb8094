package io.github.avrojoin.lake;

import io.github.avrojoin.format.FileSummary;
import io.github.avrojoin.key.Condition;
import io.github.avrojoin.key.ValueRange;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.value.BadValueException;
import io.github.avrojoin.value.Parsers;
import io.github.avrojoin.value.ValueFormat;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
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
  private static final Map<String, Expression.Operation> OPERATIONS =
      Map.of(
          "=",
          Expression.Operation.EQ,
          "==",
          Expression.Operation.EQ,
          "<",
          Expression.Operation.LT_EQ,
          "<=",
          Expression.Operation.LT_EQ,
          ">",
          Expression.Operation.GT_EQ,
          ">=",
          Expression.Operation.GT_EQ);

  @Override
  public boolean rulesOut(Condition condition) {
    LakeField field = columns.field(condition.column());
    Long nulls = file.nullValueCounts() == null ? null : file.nullValueCounts().get(field.id());
    return new ValueRange(
                Types.valueType(field.type()),
                bound(file.lowerBounds(), field),
                bound(file.upperBounds(), field),
                nulls == null || nulls != 0,
                nulls == null || nulls != file.recordCount())
            .rulesOut(condition)
        || liesInAnotherPartition(condition, field);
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

  private boolean liesInAnotherPartition(Condition condition, LakeField field) {
    Expression.Operation operation = OPERATIONS.get(condition.operator());
    String name = spec.schema().findColumnName(field.id());
    if (operation == null || name == null || spec.getFieldsBySourceId(field.id()).isEmpty()) {
      return false;
    }
    return literal(condition.value(), field)
        .map(
            value ->
                Projections.inclusive(spec).project(Expressions.predicate(operation, name, value)))
        .map(partitions -> !new Evaluator(spec.partitionType(), partitions).eval(file.partition()))
        .orElse(false);
  }

  private static Optional<Object> literal(String text, LakeField field) {
    Kind kind = Kind.of(Types.valueType(field.type()));
    // The library takes a number for microseconds, whatever the column's unit.
    if (!WHOLE.contains(kind) || Types.describe(field.type()).endsWith("nanos")) {
      return kind == Kind.STRING ? Optional.of(text) : Optional.empty();
    }
    ByteBuilder encoded = new ByteBuilder();
    try {
      Parsers.of(Types.valueType(field.type()), ValueFormat.PLAIN)
          .parse(ByteSlice.of(text), encoded);
      return Optional.of(encoded.slice().takeLong());
    } catch (BadValueException notExact) {
      return Optional.empty();
    }
  }
}
