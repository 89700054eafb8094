package io.github.avrojoin.formats;

import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every type of ORC that Arrow's C++ writer has. {@code every-type.py} wrote the file. */
class ForeignOrcTest extends Sandbox {
  private static final List<String> ROWS =
      List.of(
          """
          {"flag":true,"i8":-128,"i16":-32768,"i32":-2147483648,"i64":-9223372036854775808,"f":1.5,"d":-0.125,"s":"東京","bytes":"AP8=",\
          "day":"1969-12-31","local":"2024-02-29T12:00:00.000001","instant":"1960-01-01T00:00:00Z","narrow":-1.25,"wide":1234567890123456789012345678.0123456789,\
          "list":[1,null],"map":{"k":1},"pairs":[{"key":7,"value":"v"}],"record":{"n":1,"tags":["a"]}}\
          """,
          """
          {"flag":null,"i8":null,"i16":null,"i32":null,"i64":null,"f":null,"d":null,"s":null,"bytes":null,\
          "day":null,"local":null,"instant":null,"narrow":null,"wide":null,"list":null,"map":null,"pairs":null,"record":null}\
          """,
          """
          {"flag":false,"i8":127,"i16":32767,"i32":2147483647,"i64":9223372036854775807,"f":"NaN","d":"Infinity","s":"","bytes":"",\
          "day":"9999-12-31","local":"1970-01-01T00:00:00","instant":"2200-01-01T00:00:01Z","narrow":0.00,"wide":-0.0000000001,\
          "list":[],"map":{},"pairs":[],"record":{"n":null,"tags":null}}\
          """);

  @Test
  void everyTypeAcrossBatchesAndStripes() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/orc/every-type.orc")) {
      write("t.orc", in.readAllBytes());
    }

    String rows =
        run("convert @t.orc --format jsonl -D mapreduce.input.fileinputformat.split.maxsize=3000")
            .output();

    // Three rows in turn, and then a run of each, which the reader gets as one repeated value.
    assertIterableEquals(
        IntStream.range(0, 8400).mapToObj(i -> ROWS.get(i < 2100 ? i % 3 : i / 2100 - 1)).toList(),
        rows.lines().toList());
  }
}
