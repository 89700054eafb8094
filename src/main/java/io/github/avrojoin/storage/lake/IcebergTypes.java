package io.github.avrojoin.storage.lake;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Encodings;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.StoredField;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.BinaryType;
import org.apache.iceberg.types.Types.BooleanType;
import org.apache.iceberg.types.Types.DateType;
import org.apache.iceberg.types.Types.DecimalType;
import org.apache.iceberg.types.Types.DoubleType;
import org.apache.iceberg.types.Types.FixedType;
import org.apache.iceberg.types.Types.FloatType;
import org.apache.iceberg.types.Types.IntegerType;
import org.apache.iceberg.types.Types.ListType;
import org.apache.iceberg.types.Types.LongType;
import org.apache.iceberg.types.Types.MapType;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StringType;
import org.apache.iceberg.types.Types.StructType;
import org.apache.iceberg.types.Types.TimestampType;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/**
 * The Avro form of an Iceberg table's columns and values.
 *
 * @param names by which the files without ids are read
 */
record IcebergTypes(NameMapping names) {
  private static final int UUID_BYTES = 16;

  LakeSchema columns(StructType struct) {
    return new LakeSchema(fields(struct, LakeSchema.ROOT));
  }

  private List<LakeField> fields(StructType struct, String path) {
    List<LakeField> fields = new ArrayList<>();
    for (NestedField field : struct.fields()) {
      MappedField mapped = names.find(field.fieldId());
      LakeField own =
          type(field.type(), path + "." + Names.legal(field.name()))
              .nullableIf(field.isOptional())
              .asField(
                  field.name(),
                  field.fieldId(),
                  mapped == null ? List.of() : List.copyOf(mapped.names()));
      fields.add(
          field.initialDefault() == null
              ? own
              : own.withInitial(encode(field.initialDefault(), own.type())));
    }
    return fields;
  }

  private LakeField.Typed type(Type type, String path) {
    return switch (type.typeId()) {
      case STRUCT -> LakeField.Typed.struct(path, fields(type.asStructType(), path));
      case LIST ->
          type(type.asListType().elementType(), path)
              .nullableIf(type.asListType().isElementOptional())
              .inList();
      case MAP ->
          type(type.asMapType().valueType(), path + ".value")
              .nullableIf(type.asMapType().isValueOptional())
              .inMap(path, type(type.asMapType().keyType(), path + ".key"));
      default -> LakeField.Typed.plain(primitive(type, path));
    };
  }

  private static Schema primitive(Type type, String path) {
    if (type instanceof DecimalType decimal) {
      return Types.decimal(decimal.precision(), decimal.scale());
    }
    if (type instanceof FixedType fixed) {
      return Schema.createFixed(path + ".Bytes", null, null, fixed.length());
    }
    String name = type.toString();
    return switch (name) {
      case "boolean", "int", "long", "float", "double", "string", "date", "time" ->
          Types.named(name);
      case "binary" -> Types.named("bytes");
      case "timestamptz" -> Types.named("timestamp-micros");
      case "timestamp" -> Types.named("local-timestamp-micros");
      case "timestamptz_ns" -> Types.named("timestamp-nanos");
      case "timestamp_ns" -> Types.named("local-timestamp-nanos");
      case "uuid" ->
          LogicalTypes.uuid()
              .addToSchema(Schema.createFixed(path + ".Bytes", null, null, UUID_BYTES));
      case "unknown" -> Types.NULL;
      default -> throw LakeField.unsupportedType(path, type);
    };
  }

  /** A value of the library's own classes, such as a partition's, a bound or a default. */
  static byte[] encode(@Nullable Object value, Schema type) {
    if (value == null) {
      return Types.encodedNull(type);
    }
    Schema bare = Types.valueType(type);
    ByteBuilder out = new ByteBuilder();
    out.add(Encodings.prefix(bare, type).orElseThrow());
    switch (bare.getType()) {
      case INT, LONG -> out.addLong(((Number) value).longValue());
      case BOOLEAN -> out.add((Boolean) value ? 1 : 0);
      case FLOAT ->
          out.addLittleEndian(Float.floatToIntBits(((Number) value).floatValue()), Float.BYTES);
      case DOUBLE ->
          out.addLittleEndian(
              Double.doubleToLongBits(((Number) value).doubleValue()), Double.BYTES);
      case STRING -> ByteSlice.of(value.toString()).copySizedTo(out);
      default ->
          Parsers.of(bare, ValueFormat.PLAIN)
              .parse(
                  ByteSlice.of(
                      value instanceof ByteBuffer bytes
                          ? Base64.getEncoder().encodeToString(ByteBuffers.toByteArray(bytes))
                          : value.toString()),
                  out);
    }
    return out.toArray();
  }

  /** The fields for some new columns. Their ids only differ: the library gives them others. */
  static List<NestedField> forNewColumns(List<Column> columns, AtomicInteger ids) {
    return columns.stream()
        .map(
            column ->
                NestedField.optional(
                    ids.incrementAndGet(), column.name(), forNewColumn(column.type(), ids)))
        .toList();
  }

  private static Type forNewColumn(Schema type, AtomicInteger ids) {
    Schema value = Types.valueType(type);
    return switch (NewColumns.kindOf(value)) {
      case BOOLEAN -> BooleanType.get();
      case INT -> IntegerType.get();
      case LONG -> LongType.get();
      case FLOAT -> FloatType.get();
      case DOUBLE -> DoubleType.get();
      case DECIMAL -> DecimalType.of(Types.precision(value), Types.scale(value));
      case BYTES -> BinaryType.get();
      case DATE -> DateType.get();
      case TIMESTAMP -> TimestampType.withZone();
      case LOCAL_TIMESTAMP -> TimestampType.withoutZone();
      case RECORD -> StructType.of(forNewColumns(Column.of(value), ids));
      case ARRAY ->
          ListType.ofOptional(ids.incrementAndGet(), forNewColumn(value.getElementType(), ids));
      case MAP ->
          MapType.ofOptional(
              ids.incrementAndGet(),
              ids.incrementAndGet(),
              StringType.get(),
              forNewColumn(value.getValueType(), ids));
      default -> StringType.get();
    };
  }

  static List<StoredField> stored(List<NestedField> fields) {
    return fields.stream()
        .map(
            field ->
                new StoredField(
                    field.name(),
                    field.fieldId(),
                    0,
                    field.type().isMapType(),
                    field.type().isNestedType()
                        ? stored(field.type().asNestedType().fields())
                        : List.of()))
        .toList();
  }
}
