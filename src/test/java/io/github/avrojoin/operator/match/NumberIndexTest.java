package io.github.avrojoin.operator.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NumberIndexTest {
  static Stream<Arguments> keys() {
    Random random = new Random(1);
    return Stream.of(
        arguments("one", new long[] {7}),
        arguments("ascending", LongStream.range(-70, 70_000).map(n -> 3 * n).toArray()),
        arguments(
            "in no order", LongStream.range(0, 3000).map(n -> n * 1009 % 3000 - 1500).toArray()),
        arguments("repeated", random.longs(70_000, 250, 5000).toArray()),
        arguments("the greatest", new long[] {Long.MAX_VALUE, Long.MAX_VALUE - 64, Long.MAX_VALUE}),
        arguments("the least but one", new long[] {Long.MIN_VALUE + 1, Long.MIN_VALUE + 3}));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("keys")
  void findsEachKeysRowsInOrderAndNoOthers(String name, long[] held) throws IOException {
    NumberIndex index = NumberIndex.of(pages(held));
    long[] sought =
        LongStream.concat(
                LongStream.of(held).flatMap(key -> LongStream.of(key - 1, key, key + 1)),
                LongStream.of(0, Long.MIN_VALUE, Long.MAX_VALUE))
            .distinct()
            .toArray();
    Lookup lookup = new Lookup();
    lookup.makeRoom(sought.length);
    index.find(keysOf(sought), lookup);
    Map<Long, List<Integer>> found = new HashMap<>();
    for (int i = 0; i < sought.length; i++) {
      for (int row = lookup.found[i]; row >= 0; row = index.next(row)) {
        found
            .computeIfAbsent(sought[i], absent -> new ArrayList<>())
            .add(Integer.valueOf(index.read(row, lookup.cursor).row.toString()));
      }
    }
    assertThat(found)
        .isEqualTo(
            IntStream.range(0, held.length)
                .boxed()
                .collect(Collectors.groupingBy(row -> held[row])));
  }

  @Test
  void leavesKeysThatLieFarApartToTheHashTable() throws IOException {
    long[] close = LongStream.range(0, 1000).toArray();
    for (long stray : new long[] {200_000, 1L << 40, Long.MIN_VALUE}) {
      close[999] = stray;
      assertThat(NumberIndex.of(pages(close))).isNull();
    }
  }

  private static List<Page> pages(long[] held) throws IOException {
    List<Page> pages = new ArrayList<>();
    Keys keys = keysOf(held);
    try (PageWriter writer = new PageWriter(page -> pages.add(page.copy()), 5000)) {
      for (int row = 0; row < held.length; row++) {
        writer.accept(keys.key(row, new ByteSlice()), ByteSlice.of(String.valueOf(row)));
      }
    }
    return pages;
  }

  private static Keys keysOf(long[] numbers) {
    Flat values = new Flat().reset(numbers.length, true);
    System.arraycopy(numbers, 0, values.longs, 0, numbers.length);
    Batch rows = new Batch(1).reset(numbers.length);
    rows.set(0, values);
    return new KeyEncoder(
            SchemaBuilder.record("Row").fields().requiredLong("k").endRecord(),
            KeySpec.exact(List.of(0)))
        .encode(rows);
  }
}
