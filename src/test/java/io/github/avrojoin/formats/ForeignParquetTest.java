package io.github.avrojoin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet's rarer types, encodings and codecs, as parquet-java and DuckDB write them. */
class ForeignParquetTest extends Sandbox {
  private static final int MANY = 24_000;

  private void parquet(
      String fields,
      int rows,
      BiConsumer<Group, Integer> fill,
      UnaryOperator<ExampleParquetWriter.Builder> settings)
      throws IOException {
    MessageType type = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    try (var writer =
        settings
            .apply(
                ExampleParquetWriter.builder(new LocalOutputFile(path("t.parquet"))).withType(type))
            .build()) {
      for (int i = 0; i < rows; i++) {
        Group row = new SimpleGroup(type);
        fill.accept(row, i);
        writer.write(row);
      }
    }
  }

  private String encodings(String file) throws SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      return String.join(
          ",", duckDb.lines("select encodings from parquet_metadata('" + path(file) + "')"));
    }
  }

  /** Values repeat at first, so that a writer starts a dictionary, and then they outgrow it. */
  private static long number(int row) {
    return row < 4000 ? row % 5 : row * 0x9E3779B97F4A7C15L;
  }

  private static String text(int row) {
    return "prefix-".repeat(9) + number(row);
  }

  private static String line(int row) {
    return row
        + ","
        + number(row)
        + ","
        + row % 1000
        + ".5,"
        + (row % 7 == 3 ? "" : text(row))
        + ","
        + (row % 3 == 0);
  }

  private static List<String> lines(int rows) {
    return Stream.concat(
            Stream.of("i,n,d,s,b"), IntStream.range(0, rows).mapToObj(ForeignParquetTest::line))
        .toList();
  }

  private void numbersAndTexts(int rows, UnaryOperator<ExampleParquetWriter.Builder> settings)
      throws IOException {
    parquet(
        "required int32 i; required int64 n; required double d; optional binary s (STRING);"
            + " required boolean b;",
        rows,
        (row, i) -> {
          row.append("i", i)
              .append("n", number(i))
              .append("d", i % 1000 + 0.5)
              .append("b", i % 3 == 0);
          if (i % 7 != 3) {
            row.add("s", text(i));
          }
        },
        settings);
  }

  private void assertNumbersAndTexts(int rows) {
    assertIterableEquals(lines(rows), run("convert @t.parquet").output().lines().toList());
  }

  @ParameterizedTest
  @CsvSource({"v1,PLAIN_DICTIONARY", "v2,DELTA_BYTE_ARRAY"})
  void pagesPastTheDictionarysOverflow(String version, String encoding) throws Exception {
    numbersAndTexts(
        MANY,
        writer ->
            writer
                .withWriterVersion(WriterVersion.fromString(version))
                .withDictionaryPageSize(20_000)
                .withPageRowCountLimit(1500));

    assertThat(encodings("t.parquet")).contains("DICTIONARY", encoding);
    assertNumbersAndTexts(MANY);
  }

  @ParameterizedTest
  @CsvSource({"v1,PLAIN", "v2,DELTA_BINARY_PACKED"})
  void oneHugePage(String version, String encoding) throws Exception {
    numbersAndTexts(
        3 * MANY,
        writer ->
            writer
                .withWriterVersion(WriterVersion.fromString(version))
                .withDictionaryEncoding(false)
                .withByteStreamSplitEncoding(true)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withPageSize(1 << 26)
                .withPageRowCountLimit(Integer.MAX_VALUE));

    assertThat(encodings("t.parquet"))
        .contains(encoding, "BYTE_STREAM_SPLIT")
        .doesNotContain("DICTIONARY");
    assertNumbersAndTexts(3 * MANY);
  }

  @Test
  void lz4InHadoopsFrames() throws IOException {
    numbersAndTexts(MANY, writer -> writer.withCompressionCodec(CompressionCodecName.LZ4));

    assertNumbersAndTexts(MANY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"brotli", "lz4_raw"})
  void duckDbsCodecsAndDeltaLengths(String codec) throws Exception {
    write("t.csv", lines(MANY).toArray(String[]::new));
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.execute(
          "copy (from '%s') to '%s' (compression %s, parquet_version v2)"
              .formatted(path("t.csv"), path("t.parquet"), codec));
    }

    assertThat(encodings("t.parquet")).contains("DELTA_LENGTH_BYTE_ARRAY");
    assertNumbersAndTexts(MANY);
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstandard", "deflate", "null"})
  void duckDbReadsOutputPastTheDictionarysOverflow(String codec) throws Exception {
    write("t.csv", lines(2 * MANY).toArray(String[]::new));

    run("convert @t.csv --all-strings --types i=int,n=long,d=double,b=boolean -o @t.parquet --codec"
            + " "
            + codec)
        .succeeds();

    assertThat(encodings("t.parquet")).contains("DICTIONARY");
    try (DuckDb duckDb = new DuckDb()) {
      assertIterableEquals(
          lines(2 * MANY).subList(1, 2 * MANY + 1),
          List.of(duckDb.lines("from '" + path("t.parquet") + "'")));
    }
  }

  @Test
  void unsignedNumbersAndTheirStatistics() throws IOException {
    parquet(
        "required int32 a (UINT_8); required int32 b (UINT_16); required int32 c (UINT_32);"
            + " required int64 d (UINT_64);",
        2,
        (row, i) ->
            row.append("a", 255 * i).append("b", 65_535 * i).append("c", -i).append("d", (long) -i),
        writer -> writer);
    String greatest = "255,65535,4294967295,18446744073709551615";

    run("convert @t.parquet").prints("a,b,c,d", "0,0,0,0", greatest);
    run("convert @t.parquet --where c>2147483647 --where d>9223372036854775807")
        .prints("a,b,c,d", greatest);
  }

  @Test
  void float16() throws IOException {
    short[] bits = {
      0x3C00, (short) 0xC100, 0x7BFF, 0x0001, 0x0400, 0x7C00, (short) 0xFC00, 0x7E00, (short) 0x8000
    };
    parquet(
        "required fixed_len_byte_array(2) h (FLOAT16);",
        bits.length,
        (row, i) ->
            row.add(
                "h",
                Binary.fromConstantByteArray(new byte[] {(byte) bits[i], (byte) (bits[i] >> 8)})),
        writer -> writer);

    run("convert @t.parquet -o @t.avro").succeeds();

    assertThat(AvroFiles.read(path("t.avro")))
        .extracting(row -> row.get("h"))
        .containsExactly(
            1f,
            -2.5f,
            65_504f,
            0x1p-24f,
            0x1p-14f,
            Float.POSITIVE_INFINITY,
            Float.NEGATIVE_INFINITY,
            Float.NaN,
            -0f);
  }

  private void int96(Map<String, String> metadata, NanoTime... times) throws IOException {
    parquet(
        "required int96 t;",
        times.length,
        (row, i) -> row.add("t", times[i]),
        writer -> writer.withExtraMetaData(metadata));
  }

  @Test
  void int96BeyondTheRangeOfNanoseconds() throws IOException {
    int96(
        Map.of(),
        new NanoTime(2_440_588, 0),
        new NanoTime(2_440_587, 86_399_999_999_000L),
        new NanoTime(1_721_426, 0),
        new NanoTime(5_373_484, 3_600_000_000_000L));

    run("convert @t.parquet")
        .prints(
            "t",
            "1970-01-01T00:00:00Z",
            "1969-12-31T23:59:59.999999Z",
            "0001-01-01T00:00:00Z",
            "9999-12-31T01:00:00Z");
  }

  @Test
  void anOldTimestampInSparksLegacyCalendarStopsTheJob() throws IOException {
    int96(Map.of("org.apache.spark.version", "2.4.8"), new NanoTime(1_721_426, 0));

    run("convert @t.parquet").fails(1, "t.parquet", "legacy calendar");
  }

  /** In the Julian calendar, 4 October 1582 is the day before the Gregorian 15 October. */
  @ParameterizedTest
  @CsvSource({
    "org.apache.spark.version,2.4.8,1582-10-04,0001-01-01",
    "org.apache.spark.legacyDateTime,'',1582-10-04,0001-01-01",
    "org.apache.spark.version,3.5.1,1582-10-14,0000-12-30"
  })
  void datesInTheCalendarThatSparkWrote(String key, String value, String eve, String first)
      throws IOException {
    int[] days = {-141_427, -141_428, -719_164};
    parquet(
        "required int32 d (DATE);",
        days.length,
        (row, i) -> row.add("d", days[i]),
        writer -> writer.withExtraMetaData(Map.of(key, value)));

    run("convert @t.parquet").prints("d", "1582-10-15", eve, first);
    run("convert @t.parquet --where d=" + eve).prints("d", eve);
  }

  @Test
  void runsOfEqualValuesTakeAlmostNoRoom() throws IOException {
    String[] lines =
        IntStream.rangeClosed(0, MANY)
            .mapToObj(i -> i == 0 ? "kind" : "k" + i / 6000)
            .toArray(String[]::new);
    write("t.csv", lines);

    run("convert @t.csv -o @t.parquet --codec null").succeeds();

    assertThat(Files.size(path("t.parquet"))).isLessThan(MANY / 16);
    assertIterableEquals(List.of(lines), run("convert @t.parquet").output().lines().toList());
  }

  @Test
  void aDeltaTableReadsInt96InItsOwnMicroseconds() throws IOException {
    int96(
        Map.of(), new NanoTime(2_440_588, 1_234_567), new NanoTime(2_440_587, 86_399_999_998_500L));
    Files.createDirectories(path("lake/_delta_log"));
    long size = Files.size(Files.move(path("t.parquet"), path("lake/p.parquet")));
    write(
        "lake/_delta_log/00000000000000000000.json",
        "{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}".replace('\'', '"'),
        ("{'metaData':{'id':'x','format':{'provider':'parquet'},"
                + "'partitionColumns':[],'configuration':{},"
                + "'schemaString':'{`type`:`struct`,`fields`:[{`name`:`t`,"
                + "`type`:`timestamp`,`nullable`:true,`metadata`:{}}]}'}}")
            .replace('\'', '"')
            .replace("`", "\\\""),
        ("{'add':{'path':'p.parquet','partitionValues':{},'size':"
                + size
                + ",'modificationTime':1,'dataChange':true}}")
            .replace('\'', '"'));
    run("convert @lake").prints("t", "1970-01-01T00:00:00.001234Z", "1969-12-31T23:59:59.999998Z");
  }
}
