package io.github.avrojoin.storage.lake;

import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.StoredField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/** The Avro form of a Delta table's columns. */
final class DeltaTypes {
  private final ColumnMapping.ColumnMappingMode mapping;

  private DeltaTypes(ColumnMapping.ColumnMappingMode mapping) {
    this.mapping = mapping;
  }

  static LakeSchema of(StructType schema, Map<String, String> properties) {
    return new LakeSchema(
        new DeltaTypes(ColumnMapping.getColumnMappingMode(properties))
            .fields(schema, LakeSchema.ROOT));
  }

  private List<LakeField> fields(StructType struct, String path) {
    List<LakeField> fields = new ArrayList<>();
    for (StructField field : struct.fields()) {
      fields.add(
          type(field.getDataType(), path + "." + Names.legal(field.getName()))
              .nullableIf(field.isNullable())
              .asField(
                  field.getName(),
                  mapping == ColumnMapping.ColumnMappingMode.ID
                      ? ColumnMapping.getColumnId(field)
                      : -1,
                  List.of(
                      mapping == ColumnMapping.ColumnMappingMode.NONE
                          ? field.getName()
                          : ColumnMapping.getPhysicalName(field))));
    }
    return fields;
  }

  private LakeField.Typed type(DataType type, String path) {
    if (type instanceof StructType struct) {
      return LakeField.Typed.struct(path, fields(struct, path));
    }
    if (type instanceof ArrayType list) {
      return type(list.getElementType(), path).nullableIf(list.containsNull()).inList();
    }
    if (type instanceof MapType map) {
      return type(map.getValueType(), path + ".value")
          .nullableIf(map.isValueContainsNull())
          .inMap(path, type(map.getKeyType(), path + ".key"));
    }
    if (type instanceof DecimalType decimal) {
      return LakeField.Typed.plain(Types.decimal(decimal.getPrecision(), decimal.getScale()));
    }
    // A string's name has its collation, which only changes how Spark compares it.
    String name = type instanceof StringType ? "string" : type.toString();
    return LakeField.Typed.plain(
        Types.named(
            switch (name) {
              case "byte", "short", "integer" -> "int";
              case "binary" -> "bytes";
              case "timestamp_ntz" -> "local-timestamp";
              case "boolean", "long", "float", "double", "string", "date", "timestamp" -> name;
              default -> throw LakeField.unsupportedType(path, type);
            }));
  }

  /** A struct with some more columns. */
  static StructType adding(StructType struct, List<Column> columns) {
    for (Column column : columns) {
      struct = struct.add(column.name(), forNewColumn(column.type()));
    }
    return struct;
  }

  private static DataType forNewColumn(Schema type) {
    Schema value = Types.valueType(type);
    return switch (NewColumns.kindOf(value)) {
      case BOOLEAN -> BooleanType.BOOLEAN;
      case INT -> IntegerType.INTEGER;
      case LONG -> LongType.LONG;
      case FLOAT -> FloatType.FLOAT;
      case DOUBLE -> DoubleType.DOUBLE;
      case DECIMAL -> new DecimalType(Types.precision(value), Types.scale(value));
      case BYTES -> BinaryType.BINARY;
      case DATE -> DateType.DATE;
      case TIMESTAMP -> TimestampType.TIMESTAMP;
      case LOCAL_TIMESTAMP -> TimestampNTZType.TIMESTAMP_NTZ;
      case RECORD -> adding(new StructType(), Column.of(value));
      case ARRAY -> new ArrayType(forNewColumn(value.getElementType()), true);
      case MAP -> new MapType(StringType.STRING, forNewColumn(value.getValueType()), true);
      default -> StringType.STRING;
    };
  }

  /**
   * How the fields of a struct are stored. With column mapping they have physical names and ids.
   */
  static List<StoredField> stored(StructType struct, boolean mapped) {
    return struct.fields().stream()
        .map(
            field ->
                stored(
                    mapped ? ColumnMapping.getPhysicalName(field) : field.getName(),
                    mapped ? ColumnMapping.getColumnId(field) : -1,
                    field.getDataType(),
                    mapped))
        .toList();
  }

  private static StoredField stored(String name, int id, DataType type, boolean mapped) {
    List<StoredField> parts = List.of();
    if (type instanceof StructType struct) {
      parts = stored(struct, mapped);
    } else if (type instanceof ArrayType list) {
      parts = List.of(stored("element", -1, list.getElementType(), mapped));
    } else if (type instanceof MapType map) {
      parts =
          List.of(
              stored("key", -1, map.getKeyType(), mapped),
              stored("value", -1, map.getValueType(), mapped));
    }
    return new StoredField(
        name,
        id,
        type instanceof ByteType ? Byte.SIZE : type instanceof ShortType ? Short.SIZE : 0,
        type instanceof MapType,
        parts);
  }
}
