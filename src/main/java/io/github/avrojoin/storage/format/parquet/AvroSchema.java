package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.GivenTypes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/** The Avro form of a file's schema. */
final class AvroSchema {
  private static final int UNSIGNED_LONG_DIGITS = 20;

  private final boolean withFieldIds;

  private AvroSchema(boolean withFieldIds) {
    this.withFieldIds = withFieldIds;
  }

  static Schema withFieldIds(FileMetaData metadata) {
    return new AvroSchema(true).root(metadata);
  }

  private Schema root(FileMetaData metadata) {
    return record(NestingParser.parse(metadata.getSchema()), "avrojoin.Row", "avrojoin.row");
  }

  /** The schema that the file was written from, if that still describes it; else its own. */
  static Schema of(FileMetaData metadata) {
    return Stream.of(Footer.AVRO_SCHEMA, "parquet.avro.schema")
        .flatMap(key -> Footer.property(metadata, key).stream())
        .flatMap(json -> ifItDescribes(json, metadata.getSchema()).stream())
        .findFirst()
        .orElseGet(() -> new AvroSchema(false).root(metadata));
  }

  private static Optional<Schema> ifItDescribes(String json, List<SchemaElement> stored) {
    try {
      Schema schema =
          Records.of(
              new Schema.Parser(NameValidator.NO_VALIDATION)
                  .setValidateDefaults(false)
                  .parse(json));
      List<SchemaElement> own = ParquetSchema.of(schema);
      return Optional.of(schema)
          .filter(any -> own.subList(1, own.size()).equals(stored.subList(1, stored.size())));
    } catch (RuntimeException unusable) {
      return Optional.empty();
    }
  }

  /** Types are named by their paths, so that those of two files merge. */
  private Schema record(Nesting.Group group, String name, String path) {
    Set<String> taken = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < group.parts().size(); i++) {
      String field = Names.claim(group.names().get(i), taken);
      columns.add(
          Column.of(field, type(group.parts().get(i), path + "." + Names.legal(field)))
              .withFieldId(withFieldIds ? group.ids().get(i) : -1));
    }
    return Records.of(name, columns);
  }

  private Schema type(Nesting part, String path) {
    if (part instanceof Nesting.Maybe maybe) {
      return Types.nullable(type(maybe.value(), path));
    }
    if (part instanceof Nesting.Group group) {
      return record(group, path + ".Fields", path);
    }
    if (part instanceof Nesting.Repeated repeated) {
      List<Nesting> entry = repeated.item().parts();
      return repeated.map() && Kind.of(Types.valueType(type(entry.get(0), path))) == Kind.STRING
          ? Schema.createMap(type(entry.get(1), path))
          : Schema.createArray(type(repeated.item(), path));
    }
    SchemaElement leaf = ((Nesting.Leaf) part).type();
    if (withFieldIds && leaf.getType() == Type.INT96) {
      // Delta and Iceberg define such a column in microseconds, so finer digits are no part of it.
      return GivenTypes.marked(Types.named("timestamp"));
    }
    return annotated(leaf, path).orElseGet(() -> physical(leaf, path));
  }

  private static Schema physical(SchemaElement leaf, String path) {
    return switch (leaf.getType()) {
      case BOOLEAN -> Types.named("boolean");
      case INT32 -> Types.named(isUnsigned(leaf, Integer.SIZE) ? "long" : "int");
      case INT64 ->
          isUnsigned(leaf, Long.SIZE)
              ? Types.decimal(UNSIGNED_LONG_DIGITS, 0)
              : Types.named("long");
      case INT96 -> Types.named("timestamp");
      case FLOAT -> Types.named("float");
      case DOUBLE -> Types.named("double");
      case BYTE_ARRAY -> Types.named("bytes");
      case FIXED_LEN_BYTE_ARRAY ->
          Schema.createFixed(path + ".Bytes", null, null, leaf.getType_length());
    };
  }

  static boolean isUnsigned(SchemaElement leaf, int bits) {
    LogicalType logical = leaf.getLogicalType();
    return (logical != null && logical.isSetINTEGER())
        ? !logical.getINTEGER().isIsSigned() && logical.getINTEGER().getBitWidth() == bits
        : leaf.getConverted_type()
            == (bits == Integer.SIZE ? ConvertedType.UINT_32 : ConvertedType.UINT_64);
  }

  /** The type of an annotation that is known, and suits the physical type. */
  private static Optional<Schema> annotated(SchemaElement leaf, String path) {
    LogicalType logical = Objects.requireNonNullElse(leaf.getLogicalType(), new LogicalType());
    String old = String.valueOf(leaf.getConverted_type());
    Type stored = leaf.getType();
    int width = stored == Type.FIXED_LEN_BYTE_ARRAY ? leaf.getType_length() : -1;
    if (logical.isSetUNKNOWN()) {
      return Optional.of(Types.NULL);
    }
    if (logical.isSetDECIMAL()) {
      return Optional.of(
          Types.decimal(logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale()));
    }
    if (old.equals("DECIMAL")) {
      return Optional.of(Types.decimal(leaf.getPrecision(), leaf.getScale()));
    }
    if (width == 16 && logical.isSetUUID()) {
      return Optional.of(LogicalTypes.uuid().addToSchema(physical(leaf, path)));
    }
    if (width == 12 && old.equals("INTERVAL")) {
      return Optional.of(LogicalTypes.duration().addToSchema(physical(leaf, path)));
    }
    String name = "";
    if (logical.isSetSTRING()
        || logical.isSetENUM()
        || logical.isSetJSON()
        || old.matches("UTF8|ENUM|JSON")) {
      name = stored == Type.BYTE_ARRAY ? "string" : "";
    } else if (logical.isSetFLOAT16()) {
      name = width == 2 ? "float" : "";
    } else if (logical.isSetDATE() || old.equals("DATE")) {
      name = stored == Type.INT32 ? "date" : "";
    } else if (logical.isSetTIME() || old.startsWith("TIME_")) {
      name = stored == Type.INT32 ? "time-millis" : stored == Type.INT64 ? "time-micros" : "";
    } else if (stored == Type.INT64 && logical.isSetTIMESTAMP()) {
      TimeUnit unit = logical.getTIMESTAMP().getUnit();
      name =
          (logical.getTIMESTAMP().isIsAdjustedToUTC() ? "timestamp-" : "local-timestamp-")
              + (unit.isSetMILLIS() ? "millis" : unit.isSetMICROS() ? "micros" : "nanos");
    } else if (stored == Type.INT64 && old.startsWith("TIMESTAMP_")) {
      name = old.toLowerCase(Locale.ROOT).replace('_', '-');
    }
    return name.isEmpty() ? Optional.empty() : Optional.of(Types.named(name));
  }

  /** How many of the units of a stored time or timestamp make a second. */
  static long perSecond(SchemaElement time) {
    LogicalType logical = Objects.requireNonNullElse(time.getLogicalType(), new LogicalType());
    if (!logical.isSetTIME() && !logical.isSetTIMESTAMP()) {
      return String.valueOf(time.getConverted_type()).endsWith("MILLIS") ? 1_000 : 1_000_000;
    }
    TimeUnit unit =
        logical.isSetTIME() ? logical.getTIME().getUnit() : logical.getTIMESTAMP().getUnit();
    return unit.isSetMILLIS() ? 1_000 : unit.isSetMICROS() ? 1_000_000 : 1_000_000_000;
  }

  /** The type that a column of a file with no Avro schema is read as. */
  static Schema of(SchemaElement leaf) {
    return annotated(leaf, "avrojoin.row").orElseGet(() -> physical(leaf, "avrojoin.row"));
  }
}
