package io.github.avrojoin.random;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.avrojoin.testing.AvroFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.Array;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.duckdb.DuckDBStruct;

/** Values as plain Java, whoever read them, and the one spelling in which they are compared. */
final class Cells {
  static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN);

  private Cells() {}

  /** Tells apart kinds of values, but not the widths and scales of numbers or the order of keys. */
  static String canonical(Object value) {
    if (value instanceof Number number) {
      return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
    }
    if (value instanceof String text) {
      return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Cells::canonical).collect(joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> canonical(entry.getKey()) + ": " + canonical(entry.getValue()))
          .sorted()
          .collect(joining(", ", "{", "}"));
    }
    return String.valueOf(value);
  }

  /** A scalar as a text file has it. */
  static String text(Object value) {
    if (value instanceof LocalDateTime time) {
      return time.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
    }
    return value instanceof Double || value instanceof BigDecimal
        ? new BigDecimal(value.toString()).toPlainString()
        : value.toString();
  }

  /** Reads text as a type that DuckDB names. */
  static Object parse(String sqlType, String text) {
    return switch (sqlType.toLowerCase(Locale.ROOT)) {
      case "varchar" -> text;
      case "date" -> LocalDate.parse(text);
      case "timestamp" -> LocalDateTime.parse(text.replace(' ', 'T'));
      // Numbers, booleans and nested values are all JSON.
      default -> json(text);
    };
  }

  static Object json(String text) {
    try {
      return JSON.readValue(text, Object.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Object ofAvro(Schema schema, Object value) {
    if (value == null) {
      return null;
    }
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      byte[] bytes =
          value instanceof GenericFixed fixed ? fixed.bytes() : bytes((ByteBuffer) value);
      return new BigDecimal(new BigInteger(bytes), decimal.getScale());
    }
    if (schema.getLogicalType() instanceof LogicalTypes.Date) {
      return LocalDate.ofEpochDay((Integer) value);
    }
    if (schema.getLogicalType() instanceof LogicalTypes.LocalTimestampMicros) {
      return LocalDate.EPOCH.atStartOfDay().plus((Long) value, ChronoUnit.MICROS);
    }
    Map<String, Object> entries = new LinkedHashMap<>();
    return switch (schema.getType()) {
      case UNION ->
          ofAvro(schema.getTypes().get(GenericData.get().resolveUnion(schema, value)), value);
      case STRING, ENUM -> value.toString();
      case ARRAY ->
          ((List<?>) value).stream().map(item -> ofAvro(schema.getElementType(), item)).toList();
      case MAP -> {
        ((Map<?, ?>) value)
            .forEach(
                (key, item) -> entries.put(key.toString(), ofAvro(schema.getValueType(), item)));
        yield entries;
      }
      case RECORD -> {
        schema
            .getFields()
            .forEach(
                field ->
                    entries.put(
                        field.name(),
                        ofAvro(field.schema(), ((GenericRecord) value).get(field.pos()))));
        yield entries;
      }
      default -> value;
    };
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  static Object toAvro(Schema schema, Object value) {
    Schema type = schema.isUnion() ? schema.getTypes().get(1) : schema;
    if (value instanceof BigDecimal decimal) {
      return ByteBuffer.wrap(decimal.unscaledValue().toByteArray());
    }
    if (value instanceof LocalDate date) {
      return (int) date.toEpochDay();
    }
    if (value instanceof LocalDateTime time) {
      return time.toEpochSecond(ZoneOffset.UTC) * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND);
    }
    if (value instanceof Map<?, ?> fields && type.getType() == Schema.Type.RECORD) {
      return AvroFiles.row(
          type,
          type.getFields().stream()
              .map(field -> toAvro(field.schema(), fields.get(field.name())))
              .toArray());
    }
    return value;
  }

  static Object ofJdbc(Object value) throws SQLException {
    if (value instanceof Array array) {
      List<Object> items = new ArrayList<>();
      for (Object item : (Object[]) array.getArray()) {
        items.add(ofJdbc(item));
      }
      return items;
    }
    if (value instanceof DuckDBStruct struct) {
      Map<String, Object> fields = new LinkedHashMap<>();
      for (Map.Entry<String, Object> field : struct.getMap().entrySet()) {
        fields.put(field.getKey(), ofJdbc(field.getValue()));
      }
      return fields;
    }
    return value;
  }
}
