package io.github.avrojoin.operator.match;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HashTableTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 1000, 50_000})
  void findsEachKeysRowsInOrderAndNoOthers(int rows) {
    Random random = new Random(rows);
    Map<String, List<String>> expected = new HashMap<>();
    List<ByteSlice> pages = new ArrayList<>();
    ByteBuilder page = new ByteBuilder();
    for (int row = 0; row < rows; row++) {
      String key = key(random.nextInt(1 + rows / 2));
      expected.computeIfAbsent(key, absent -> new ArrayList<>()).add("row " + row);
      PageCursor.append(ByteSlice.of(key), ByteSlice.of("row " + row), page);
      if (random.nextInt(20) == 0) {
        pages.add(page.slice());
        page = new ByteBuilder();
      }
    }
    pages.add(page.slice());

    HashTable table = new HashTable(pages);
    Map<String, List<String>> found = new HashMap<>();
    PageCursor cursor = new PageCursor();
    for (int n = 0; n < rows + 2; n++) {
      ByteSlice key = ByteSlice.of(key(n));
      for (int row = table.find(key, Hashes.of(key), cursor); row >= 0; row = table.next(row)) {
        assertThat(table.isFirst(row)).isEqualTo(!found.containsKey(key(n)));
        found
            .computeIfAbsent(key(n), absent -> new ArrayList<>())
            .add(table.read(row, cursor).row.toString());
      }
    }
    assertThat(found).isEqualTo(expected);
  }

  @Test
  void aStrangerWithTheSameHashIsNotFound() {
    ByteBuilder page = new ByteBuilder();
    PageCursor.append(ByteSlice.of("a"), ByteSlice.of("row"), page);
    assertThat(
            new HashTable(List.of(page.slice()))
                .find(ByteSlice.of("b"), Hashes.of(ByteSlice.of("a")), new PageCursor()))
        .isEqualTo(-1);
  }

  /** Keys of several lengths around that of a word, with the empty one first. */
  private static String key(int n) {
    return n == 0 ? "" : "k".repeat(n % 11) + n;
  }
}
