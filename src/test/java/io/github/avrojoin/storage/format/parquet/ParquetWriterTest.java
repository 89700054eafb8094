package io.github.avrojoin.storage.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Constant;
import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.TextStyle;
import io.github.avrojoin.storage.format.WriteSpec;
import io.github.avrojoin.testing.DuckDb;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetWriterTest {
  private static final String TEXT = "[\"null\",\"string\"]";
  private static final String LONG = "[\"null\",\"long\"]";
  private static final long AMPLE = 64 << 20;

  @TempDir Path folder;

  private static Schema table(String type) {
    return new Schema.Parser()
        .parse(
            "{\"type\":\"record\",\"name\":\"Row\",\"fields\":[{\"name\":\"v\",\"type\":"
                + type
                + "}]}");
  }

  private static Flat flat(boolean inLongs, List<?> values) {
    Flat flat = new Flat().reset(values.size(), inLongs);
    for (int row = 0; row < values.size(); row++) {
      Object value = values.get(row);
      if (value == null) {
        flat.setNull(row);
      } else if (value instanceof Double number) {
        flat.longs[row] = Double.doubleToLongBits(number);
      } else if (value instanceof Number number) {
        flat.setUnscaled(row, new BigInteger(number.toString()));
      } else {
        flat.setBytes(row, ByteSlice.of(value.toString()));
      }
    }
    return flat;
  }

  private static List<Vector> batches(
      boolean inLongs, int rows, IntFunction<@Nullable Object> value) {
    List<Vector> batches = new ArrayList<>();
    for (int from = 0; from < rows; from += 999) {
      batches.add(
          flat(
              inLongs, IntStream.range(from, Math.min(rows, from + 999)).mapToObj(value).toList()));
    }
    return batches;
  }

  private static Dictionary coded(Flat entries, int... codes) {
    Dictionary vector = new Dictionary();
    System.arraycopy(codes, 0, vector.reset(entries, codes.length), 0, codes.length);
    return vector;
  }

  private void write(Schema table, long memory, List<? extends Vector> batches) throws IOException {
    WriteSpec spec =
        new WriteSpec(table, new ParquetFormat(), Codec.ZSTANDARD, TextStyle.PLAIN, false, null)
            .within(memory);
    try (BatchWriter writer =
        new ParquetWriter(Files.newOutputStream(folder.resolve("t.parquet")), spec)) {
      for (Vector values : batches) {
        Batch batch = new Batch(1).reset(values.size());
        batch.set(0, values);
        writer.accept(batch);
      }
    }
  }

  private String[] query(String sql) throws SQLException {
    try (DuckDb duck = new DuckDb()) {
      return duck.lines(sql.replace("@", "'" + folder.resolve("t.parquet") + "'"));
    }
  }

  private String[] values() throws SQLException {
    return query("select coalesce(v::text, 'null') from @");
  }

  private String[] statistics() throws SQLException {
    return query(
        "select stats_min_value, stats_max_value, stats_null_count from parquet_metadata(@)");
  }

  private String[] hasDictionary() throws SQLException {
    return query("select dictionary_page_offset is not null from parquet_metadata(@)");
  }

  @Test
  void allKindsOfVectorShareOneDictionaryOfUsedEntries() throws Exception {
    Flat first = flat(false, Arrays.asList("a", "pear", null, "fig", "z"));
    Flat second = flat(false, List.of("fig", "zz", "kiwi"));
    write(
        table(TEXT),
        AMPLE,
        List.of(
            coded(first, 1, 3, 1),
            coded(first, 2, 3),
            coded(second, 2, 0),
            new Constant(flat(false, List.of("kiwi"))).sized(2),
            flat(false, Arrays.asList(null, "pear")),
            Constant.ofNull(Types.STRING).sized(1),
            coded(first, 3)));
    assertThat(values())
        .containsExactly(
            "pear", "fig", "pear", "null", "fig", "kiwi", "fig", "kiwi", "kiwi", "null", "pear",
            "null", "fig");
    assertThat(statistics()).containsExactly("fig,pear,3");
    assertThat(hasDictionary()).containsExactly("true");
  }

  @Test
  void onlyAnEntryThatARowHasCanFail() throws Exception {
    Schema table =
        table("{\"type\":\"bytes\",\"logicalType\":\"decimal\",\"precision\":9,\"scale\":2}");
    Flat entries = flat(true, List.of(1L << 40, -150));
    assertThatThrownBy(() -> write(table, AMPLE, List.of(coded(entries, 1, 0))))
        .hasMessageContaining("more digits than its type");
    write(table, AMPLE, List.of(coded(entries, 1, 1)));
    assertThat(values()).containsExactly("-1.50", "-1.50");
  }

  @Test
  void aDictionaryIsKeptOnlyWhereItPays() throws Exception {
    Schema table = table(LONG);
    Random random = new Random(1);
    write(table, AMPLE, batches(true, 70_000, row -> random.nextInt(10_000)));
    assertThat(hasDictionary()).containsExactly("true");
    write(table, AMPLE, batches(true, 70_000, row -> random.nextInt(200_000)));
    assertThat(hasDictionary()).containsExactly("false");
    write(table, AMPLE, batches(true, 70_000, row -> row / 4));
    assertThat(hasDictionary()).containsExactly("false");
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 200_000, AMPLE})
  void valuesAndBoundsSurviveADictionaryThatIsOutgrown(long memory) throws Exception {
    IntFunction<@Nullable Object> text =
        row ->
            row % 7 == 3 && row % 5000 < 900
                ? null
                : "/a/common/start/".substring(0, row % 1000 == 0 ? 3 : 16)
                    + (row < 40_000 ? row % 5 : Integer.toHexString(row * 0x9E3779B1));
    write(table(TEXT), memory, batches(false, 90_000, text));
    assertThat(values())
        .isEqualTo(
            IntStream.range(0, 90_000).mapToObj(row -> String.valueOf(text.apply(row))).toArray());
    assertThat(statistics())
        .containsExactly(
            query(
                """
                with groups as (select sum(row_group_num_rows) over (order by row_group_id) stop, stop - row_group_num_rows as first from parquet_metadata(@))
                select min(v), max(v), count(*) - count(v) from read_parquet(@, file_row_number = true)
                join groups on file_row_number >= first and file_row_number < stop group by stop order by stop\
                """));
  }

  @Test
  void aRowGroupEndsAtHalfOfTheMemory() throws Exception {
    Random random = new Random(1);
    write(table(LONG), 1 << 20, batches(true, 200_000, row -> random.nextLong()));
    assertThat(
            query(
                "select round(total_compressed_size / 2 ** 19)::int from parquet_metadata(@) where"
                    + " row_group_num_rows > 10000"))
        .containsExactly("1", "1", "1");
  }

  @Test
  void aValueMayBeLargerThanTheMemory() throws Exception {
    write(
        table(TEXT),
        1 << 20,
        List.of(
            flat(false, List.of("a")),
            flat(false, List.of("x".repeat(3 << 20))),
            flat(false, List.of("b"))));
    assertThat(query("select v[1], length(v) from @")).containsExactly("a,1", "x,3145728", "b,1");
    assertThat(statistics()).containsExactly(",,0");
  }

  @Test
  void twentyThousandColumnsAreWrittenInSmallPages() throws Exception {
    int width = 20_000;
    Schema table =
        Records.of(
            "Row",
            IntStream.range(0, width).mapToObj(i -> Column.of("c" + i, Types.STRING)).toList());
    WriteSpec spec =
        new WriteSpec(table, new ParquetFormat(), Codec.SNAPPY, TextStyle.PLAIN, false, null)
            .within(16 << 20);
    try (BatchWriter writer =
        new ParquetWriter(Files.newOutputStream(folder.resolve("t.parquet")), spec)) {
      for (int first = 0; first < 24; first += 8) {
        Batch batch = new Batch(width).reset(8);
        Flat values =
            flat(false, IntStream.range(first, first + 8).mapToObj(row -> "v" + row).toList());
        IntStream.range(0, width).forEach(column -> batch.set(column, values));
        writer.accept(batch);
      }
    }
    assertThat(query("select c0, c19999 from @"))
        .isEqualTo(IntStream.range(0, 24).mapToObj(row -> "v" + row + ",v" + row).toArray());
  }

  @Test
  void boundsOfNumbersFollowTheirSign() throws Exception {
    write(
        table("{\"type\":\"bytes\",\"logicalType\":\"decimal\",\"precision\":38}"),
        AMPLE,
        List.of(
            flat(true, List.of(5, -7, 300)),
            flat(true, List.of(BigInteger.TEN.pow(20).negate(), 2))));
    assertThat(values()).containsExactly("5", "-7", "300", "-100000000000000000000", "2");
    assertThat(statistics()).containsExactly("-100000000000000000000,300,0");
    write(table("\"double\""), AMPLE, List.of(flat(true, List.of(-1.5, -2.5, -0.0))));
    assertThat(statistics()).containsExactly("-2.5,0.0,0");
    write(table("\"double\""), AMPLE, List.of(flat(true, List.of(1.5, Double.NaN))));
    assertThat(statistics()).containsExactly(",,0");
  }

  @Test
  void booleansArePackedAcrossBatches() throws Exception {
    write(
        table("[\"null\",\"boolean\"]"),
        AMPLE,
        List.of(
            flat(true, Arrays.asList(1, null, 0, 0, 1)), flat(true, List.of(1, 1, 0, 0, 0, 1))));
    assertThat(values())
        .containsExactly(
            "true", "null", "false", "false", "true", "true", "true", "false", "false", "false",
            "true");
    assertThat(statistics()).containsExactly("false,true,1");
  }

  @Test
  void aNullInARequiredColumnIsRefused() {
    Flat values = flat(true, Arrays.asList(1, null));
    for (Vector vector : List.of(values, coded(values, 0, 1))) {
      assertThatThrownBy(() -> write(table("\"long\""), AMPLE, List.of(vector)))
          .hasMessageContaining("a null where none can be");
    }
  }
}
