package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;

/** The Parquet form of an Avro schema, in the types that the most readers know. */
final class ParquetSchema {
  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;

  private final List<SchemaElement> elements = new ArrayList<>();
  private final Set<String> enclosing = new HashSet<>();

  private ParquetSchema() {}

  static List<SchemaElement> of(Schema record) {
    ParquetSchema schema = new ParquetSchema();
    schema.addValue(new SchemaElement(record.getName()), record);
    return schema.elements;
  }

  private void addField(String name, Schema type) {
    addValue(
        new SchemaElement(name)
            .setRepetition_type(
                type.isNullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED),
        Types.valueType(type));
  }

  private void addValue(SchemaElement element, Schema type) {
    elements.add(element);
    switch (Kind.of(type)) {
      case RECORD -> {
        if (!enclosing.add(type.getFullName()) || type.getFields().isEmpty()) {
          throw Problem.invalid(
              "Parquet cannot hold the "
                  + (type.getFields().isEmpty() ? "empty" : "recursive")
                  + " type "
                  + type.getFullName()
                  + " of "
                  + Display.quote(element.getName())
                  + ". Leave that column out, or write Avro.");
        }
        element.setNum_children(type.getFields().size());
        Column.of(type).forEach(column -> addField(column.name(), column.type()));
        enclosing.remove(type.getFullName());
      }
      case UNION -> {
        element.setNum_children(type.getTypes().size());
        members(type).forEach(member -> addField(member.name(), member.type()));
      }
      case ARRAY -> {
        annotate(element.setNum_children(1), ConvertedType.LIST, LogicalType.LIST(new ListType()));
        elements.add(
            new SchemaElement("list")
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(1));
        addField("element", type.getElementType());
      }
      case MAP -> {
        annotate(element.setNum_children(1), ConvertedType.MAP, LogicalType.MAP(new MapType()));
        elements.add(
            new SchemaElement("key_value")
                .setRepetition_type(FieldRepetitionType.REPEATED)
                .setNum_children(2));
        addField("key", Types.STRING);
        addField("value", type.getValueType());
      }
      default -> describeLeaf(element, type);
    }
  }

  private static void describeLeaf(SchemaElement leaf, Schema type) {
    switch (Kind.of(type)) {
      case NULL -> leaf.setType(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
      case BOOLEAN -> leaf.setType(Type.BOOLEAN);
      case INT -> leaf.setType(Type.INT32);
      case LONG -> leaf.setType(Type.INT64);
      case FLOAT -> leaf.setType(Type.FLOAT);
      case DOUBLE -> leaf.setType(Type.DOUBLE);
      case STRING, ENUM, UUID_TEXT, BIG_DECIMAL ->
          annotate(
              leaf.setType(Type.BYTE_ARRAY),
              ConvertedType.UTF8,
              LogicalType.STRING(new StringType()));
      case UUID_FIXED ->
          fixed(leaf, type.getFixedSize()).setLogicalType(LogicalType.UUID(new UUIDType()));
      case FIXED, DURATION -> fixed(leaf, type.getFixedSize());
      case DATE ->
          annotate(leaf.setType(Type.INT32), ConvertedType.DATE, LogicalType.DATE(new DateType()));
      case TIME ->
          leaf.setType(type.getType() == Schema.Type.INT ? Type.INT32 : Type.INT64)
              .setLogicalType(LogicalType.TIME(new TimeType(false, unit(type))));
      case TIMESTAMP, LOCAL_TIMESTAMP -> {
        boolean instant = Kind.of(type) == Kind.TIMESTAMP;
        leaf.setType(Type.INT64)
            .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(instant, unit(type))));
        if (instant && !unit(type).isSetNANOS()) {
          leaf.setConverted_type(
              unit(type).isSetMILLIS()
                  ? ConvertedType.TIMESTAMP_MILLIS
                  : ConvertedType.TIMESTAMP_MICROS);
        }
      }
      case DECIMAL -> {
        int precision = Types.precision(type);
        if (precision <= LONG_DIGITS) {
          leaf.setType(precision <= INT_DIGITS ? Type.INT32 : Type.INT64);
        } else {
          fixed(leaf, BigInteger.TEN.pow(precision).bitLength() / Byte.SIZE + 1);
        }
        annotate(
            leaf.setPrecision(precision).setScale(Types.scale(type)),
            ConvertedType.DECIMAL,
            LogicalType.DECIMAL(new DecimalType(Types.scale(type), precision)));
      }
      default -> leaf.setType(Type.BYTE_ARRAY);
    }
  }

  /** Parquet has no fixed type of no bytes. */
  private static SchemaElement fixed(SchemaElement leaf, int size) {
    return size == 0
        ? leaf.setType(Type.BYTE_ARRAY)
        : leaf.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(size);
  }

  private static void annotate(SchemaElement element, ConvertedType old, LogicalType logical) {
    element.setConverted_type(old).setLogicalType(logical);
  }

  private static TimeUnit unit(Schema time) {
    return switch (Types.secondDigits(time)) {
      case 3 -> TimeUnit.MILLIS(new MilliSeconds());
      case 6 -> TimeUnit.MICROS(new MicroSeconds());
      default -> TimeUnit.NANOS(new NanoSeconds());
    };
  }

  /** The elements of one column. */
  static List<SchemaElement> ofField(String name, Schema type) {
    ParquetSchema schema = new ParquetSchema();
    schema.addField(name, type);
    return schema.elements;
  }

  /** The fields of the group that holds a record or a union of several types. */
  static List<Column> members(Schema type) {
    return type.isUnion()
        ? IntStream.range(0, type.getTypes().size())
            .mapToObj(i -> Column.of("member" + i, Types.nullable(type.getTypes().get(i))))
            .toList()
        : Column.of(type);
  }
}
