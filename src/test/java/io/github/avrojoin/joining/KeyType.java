package io.github.avrojoin.joining;

import io.github.avrojoin.testing.AvroFiles;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.avro.generic.GenericData;

/**
 * A type of key in Avro and in SQL, with a way to make its n-th value in both.
 *
 * @param avro JSON in single quotes
 */
record KeyType(String avro, String sql, IntFunction<Object> value, IntFunction<String> literal) {
  static final int VALUES = 12;

  private static final List<Double> REALS =
      List.of(
          0.0,
          -0.0,
          Double.NaN,
          1.5,
          -1.5,
          0.1,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          1e10,
          3.0,
          0.25,
          16777217.0);
  private static final KeyType INT = new KeyType("'int'", "integer", n -> n - 5, n -> "" + (n - 5));
  private static final KeyType LONG =
      new KeyType("'long'", "bigint", n -> n - 3L, n -> "" + (n - 3));
  private static final KeyType FLOAT =
      new KeyType(
          "'float'", "float", n -> REALS.get(n).floatValue(), n -> "'" + REALS.get(n) + "'");
  private static final KeyType DOUBLE =
      new KeyType("'double'", "double", REALS::get, n -> "'" + REALS.get(n) + "'");
  private static final KeyType STRING =
      new KeyType("'string'", "varchar", n -> "S" + n, n -> "'S" + n + "'");
  private static final String SYMBOLS =
      "{'type':'enum','name':'Symbol','symbols':['S3','S2','S1','S0']}";
  private static final KeyType ENUM =
      new KeyType(
          SYMBOLS,
          "varchar",
          n -> new GenericData.EnumSymbol(AvroFiles.type(SYMBOLS), "S" + n % 4),
          n -> "'S" + n % 4 + "'");
  private static final KeyType BYTES =
      new KeyType(
          "'bytes'",
          "blob",
          n -> ByteBuffer.wrap(new byte[n % 4]),
          n -> "'" + "\\x00".repeat(n % 4) + "'");
  private static final String PAIR = "{'type':'fixed','name':'Pair','size':2}";
  private static final KeyType FIXED =
      new KeyType(
          PAIR,
          "blob",
          n -> new GenericData.Fixed(AvroFiles.type(PAIR), new byte[] {0, (byte) (n % 3)}),
          n -> "'\\x00\\x0" + n % 3 + "'");

  /** Pairs of types whose values can be equal. */
  static final List<List<KeyType>> COMPARABLE =
      List.of(
          List.of(INT, LONG),
          List.of(LONG, decimal(2, 50)),
          List.of(decimal(1, 5), decimal(4, 2500)),
          List.of(FLOAT, DOUBLE),
          List.of(STRING, ENUM),
          List.of(BYTES, FIXED),
          List.of(timestamp("millis", 1000, 1), timestamp("micros", 1, 500)));

  private static KeyType decimal(int scale, long step) {
    IntFunction<BigDecimal> number = n -> BigDecimal.valueOf((n - 4) * step, scale);
    return new KeyType(
        "{'type':'bytes','logicalType':'decimal','precision':12,'scale':" + scale + "}",
        "decimal(12," + scale + ")",
        n -> ByteBuffer.wrap(number.apply(n).unscaledValue().toByteArray()),
        n -> number.apply(n).toPlainString());
  }

  private static KeyType timestamp(String unit, long microsInUnit, long step) {
    return new KeyType(
        "{'type':'long','logicalType':'timestamp-" + unit + "'}",
        "timestamp",
        n -> (n - 4) * step,
        n -> "make_timestamp(" + (n - 4) * step * microsInUnit + ")");
  }
}
