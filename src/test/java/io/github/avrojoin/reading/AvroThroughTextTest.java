package io.github.avrojoin.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What is printed for a type is read back as the same value. */
class AvroThroughTextTest extends Sandbox {
  static Stream<Arguments> values() {
    return Stream.of(
        arguments("'long'", List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L)),
        arguments("'float'", List.of(Float.MIN_VALUE, Float.MAX_VALUE, -0f, Float.NaN, 0.1f)),
        arguments(
            "'double'",
            List.of(Double.MIN_VALUE, -Double.MAX_VALUE, -0d, Double.NEGATIVE_INFINITY, 1e22)),
        arguments("'string'", List.of("", " ", " a ", "\"", "\r", "a,b")),
        arguments("'bytes'", List.of(bytes(0), bytes(0, -1, 7))),
        arguments(
            "{'type':'int','logicalType':'date'}", List.of(-1, 0, -719_528, 2_932_896, 2_932_897)),
        arguments("{'type':'int','logicalType':'time-millis'}", List.of(0, 1, 86_399_999)),
        arguments("{'type':'long','logicalType':'time-micros'}", List.of(0L, 86_399_999_999L)),
        arguments(
            "{'type':'long','logicalType':'timestamp-millis'}",
            List.of(-1L, 0L, 253_402_300_799_999L)),
        arguments(
            "{'type':'long','logicalType':'timestamp-nanos'}",
            List.of(Long.MIN_VALUE, -1L, Long.MAX_VALUE)),
        arguments(
            "{'type':'long','logicalType':'local-timestamp-micros'}",
            List.of(-1L, 1_700_000_000_000_001L)),
        arguments(
            "{'type':'string','logicalType':'uuid'}",
            List.of("123e4567-e89b-12d3-a456-426614174000")),
        arguments(
            "{'type':'bytes','logicalType':'decimal','precision':30,'scale':20}",
            List.of(
                bytes(0),
                bytes(-1),
                bytes(127, -1, -1, -1, -1, -1, -1, -1),
                bytes(-128, 0, 0, 0, 0, 0, 0, 0),
                bytes(1, 2, 3, 4, 5, 6, 7, 8, 9, 10))));
  }

  @ParameterizedTest
  @MethodSource("values")
  void extremeValuesSurviveCsv(String type, List<Object> values) throws IOException {
    Schema schema = AvroFiles.schema("v:" + type);
    AvroFiles.write(
        path("in.avro"),
        schema,
        values.stream().map(value -> AvroFiles.row(schema, value)).toList());
    write("s.avsc", schema.toString());

    run("convert @in.avro -o @t.csv").succeeds();
    run("convert @t.csv --schema @s.avsc -o @out.avro").succeeds();

    assertThat(AvroFiles.texts(path("out.avro"))).isEqualTo(AvroFiles.texts(path("in.avro")));
  }

  @Test
  void nestingOverTheLimitIsRefused() throws IOException {
    Schema link = AvroFiles.schema("next:['null','Row']");
    GenericRecord chain = null;
    for (int i = 0; i < 600; i++) {
      chain = AvroFiles.row(link, chain);
    }
    AvroFiles.write(path("in.avro"), chain);

    run("convert @in.avro").fails(1, "in.avro", "limit of 500");
  }

  private static ByteBuffer bytes(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(values.length);
    IntStream.of(values).forEach(value -> bytes.put((byte) value));
    return bytes.flip();
  }
}
