package io.github.avrojoin.data.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Types;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick loops for whole columns, against the JDK. */
class ColumnTextTest {
  private final Random random = new Random(3);

  private static void roundTrip(String type, List<String> texts, List<Long> longs) {
    Flat text = new Flat().reset(texts.size(), false);
    for (int i = 0; i < texts.size(); i++) {
      text.setBytes(i, ByteSlice.of(texts.get(i)));
    }
    Flat values = new Flat();
    assertThat(new ColumnParser(Types.named(type), ValueFormat.PLAIN).parse(text, values))
        .isEqualTo(texts.size());
    assertThat(Arrays.stream(values.longs, 0, texts.size()).boxed().toList()).isEqualTo(longs);
    Flat printed = new ColumnPrinter(Types.named(type), false).print(values, new Flat());
    assertThat(
            IntStream.range(0, texts.size())
                .mapToObj(i -> printed.get(i, new ByteSlice()).toString())
                .toList())
        .isEqualTo(texts);
  }

  @Test
  void dates() {
    List<Long> days =
        java.util.stream.LongStream.concat(
                random.longs(20_000, -730_000, 2_940_000),
                java.util.stream.LongStream.range(-719_600, -719_000))
            .boxed()
            .toList();
    roundTrip(
        "date", days.stream().map(day -> LocalDate.ofEpochDay(day).toString()).toList(), days);
  }

  @Test
  void timestamps() {
    List<Long> micros =
        random
            .longs(5000, -1L << 55, 1L << 57)
            .map(value -> value - value % (long) Math.pow(10, random.nextInt(9)))
            .boxed()
            .toList();
    roundTrip(
        "timestamp-micros",
        micros.stream()
            .map(
                value ->
                    Instant.ofEpochSecond(value / 1_000_000, value % 1_000_000 * 1000).toString())
            .toList(),
        micros);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 4, 25})
  void decimals(int scale) {
    List<Long> numbers =
        random.longs(2000).map(value -> value >> random.nextInt(64)).boxed().toList();
    roundTrip(
        "decimal(38," + scale + ")",
        numbers.stream().map(value -> BigDecimal.valueOf(value, scale).toPlainString()).toList(),
        numbers);
  }

  @Test
  void doubles() {
    List<Double> numbers = random.ints(5000).mapToObj(value -> value / 1e3).toList();
    roundTrip(
        "double",
        numbers.stream().map(String::valueOf).toList(),
        numbers.stream().map(Double::doubleToLongBits).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "date,2024-02-29,2023-02-29",
    "int,-2147483648,2147483648",
    "'decimal(3,1)',99.9,100.0",
    "timestamp-millis,2024-01-01 23:59:59.123,2024-01-01 24:00:00"
  })
  void parsingEndsBeforeABadCell(String type, String good, String bad) {
    Flat text = new Flat().reset(3, false);
    text.setBytes(0, ByteSlice.of(good));
    text.setBytes(1, ByteSlice.of(bad));
    text.setBytes(2, ByteSlice.of(good));
    assertThat(new ColumnParser(Types.named(type), ValueFormat.PLAIN).parse(text, new Flat()))
        .isEqualTo(1);
  }
}
