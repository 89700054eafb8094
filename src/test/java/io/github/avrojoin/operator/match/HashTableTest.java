package io.github.avrojoin.operator.match;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.PageWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashTableTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 1000, 150_000})
  void findsEachKeysRowsInOrderAndNoOthers(int rows) throws IOException {
    Random random = new Random(rows);
    Map<String, List<String>> expected = new HashMap<>();
    List<Page> pages = new ArrayList<>();
    try (PageWriter writer = new PageWriter(page -> pages.add(page.copy()), 500)) {
      for (int row = 0; row < rows; row++) {
        String key = key(random.nextInt(1 + rows / 2));
        expected.computeIfAbsent(key, absent -> new ArrayList<>()).add("row " + row);
        writer.accept(ByteSlice.of(key), ByteSlice.of("row " + row));
      }
    }
    HashTable table = new HashTable(pages);
    List<String> keys = IntStream.range(0, rows + 2).mapToObj(HashTableTest::key).toList();

    int[] firsts = find(table, keys);

    Map<String, List<String>> found = new HashMap<>();
    PageCursor cursor = new PageCursor();
    for (int n = 0; n < keys.size(); n++) {
      for (int row = firsts[n]; row >= 0; row = table.next(row)) {
        assertThat(table.isFirst(row)).isEqualTo(row == firsts[n]);
        found
            .computeIfAbsent(keys.get(n), absent -> new ArrayList<>())
            .add(table.read(row, cursor).row.toString());
      }
    }
    assertThat(found).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "8 bytes:", "a start of more than two words "})
  void tellsApartKeysWithTheSameSlotAndTag(String start) {
    Map<Long, String> seen = new HashMap<>();
    String key;
    String twin;
    int n = 0;
    do {
      key = start + n++;
      twin = seen.put(Hashes.of(ByteSlice.of(key)) & 0xFFFFFFFF00000007L, key);
    } while (twin == null);

    assertThat(find(tableOf(key), List.of(twin, key))).containsExactly(-1, 0);
    assertThat(find(tableOf(key, twin), List.of(twin, key))).containsExactly(1, 0);
  }

  private static HashTable tableOf(String... keys) {
    ByteBuilder page = new ByteBuilder();
    for (String key : keys) {
      PageCursor.append(ByteSlice.of(key), new ByteSlice(), page);
    }
    return new HashTable(List.of(Page.of(page, keys.length)));
  }

  private static int[] find(HashTable table, List<String> keys) {
    Flat values = new Flat().reset(keys.size(), false);
    for (int i = 0; i < keys.size(); i++) {
      values.setBytes(i, ByteSlice.of(keys.get(i)));
    }
    Lookup lookup = new Lookup();
    lookup.makeRoom(keys.size());
    table.find(new Keys().of(values), lookup);
    return lookup.found;
  }

  /** Keys of several lengths around those of one and two words, with the empty one first. */
  private static String key(int n) {
    return n == 0 ? "" : "k".repeat(n % 19) + n;
  }
}
