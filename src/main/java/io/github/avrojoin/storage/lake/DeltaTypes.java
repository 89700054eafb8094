package io.github.avrojoin.storage.lake;

import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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
}
