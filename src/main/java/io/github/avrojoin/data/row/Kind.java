package io.github.avrojoin.data.row;

import org.apache.avro.LogicalType;
import org.apache.avro.Schema;

/** What the values of a schema mean: its logical type where Avro defines one, else its type. */
public enum Kind {
  NULL,
  BOOLEAN,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  STRING,
  BYTES,
  FIXED,
  ENUM,
  RECORD,
  ARRAY,
  MAP,
  UNION,
  DECIMAL,
  BIG_DECIMAL,
  UUID_TEXT,
  UUID_FIXED,
  DATE,
  TIME,
  TIMESTAMP,
  LOCAL_TIMESTAMP,
  DURATION;

  public static Kind of(Schema schema) {
    LogicalType logical = schema.getLogicalType();
    return switch (logical == null ? "" : logical.getName()) {
      case "decimal" -> DECIMAL;
      case "big-decimal" -> BIG_DECIMAL;
      case "uuid" -> schema.getType() == Schema.Type.FIXED ? UUID_FIXED : UUID_TEXT;
      case "date" -> DATE;
      case "time-millis", "time-micros" -> TIME;
      case "timestamp-millis", "timestamp-micros", "timestamp-nanos" -> TIMESTAMP;
      case "local-timestamp-millis", "local-timestamp-micros", "local-timestamp-nanos" ->
          LOCAL_TIMESTAMP;
      case "duration" -> DURATION;
      default -> valueOf(schema.getType().name());
    };
  }

  public boolean isNumber() {
    return this == INT
        || this == LONG
        || this == FLOAT
        || this == DOUBLE
        || this == DECIMAL
        || this == BIG_DECIMAL;
  }

  public boolean isNested() {
    return this == RECORD || this == ARRAY || this == MAP;
  }
}
