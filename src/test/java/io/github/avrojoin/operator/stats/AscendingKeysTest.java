package io.github.avrojoin.operator.stats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.row.ByteSlice;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AscendingKeysTest {
  /** Tasks end at a semicolon, splits at a slash and batches at a comma. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a b,c d|true",
        "a b,b c|false",
        "a a|false",
        "a ab b|true",
        "8 9,10 11|true",
        "c d,a b|true",
        "a b/e f;c d|true",
        "a b,e f;c d|false",
        "a c;c d|false",
        "b a|false",
        "8 9 10;10|false",
        "long-prefix-1 long-prefix-2|true",
        "long-prefix-1 long-prefix-1|false"
      })
  void orderProvesOnlyWhatItShows(String tasks, boolean unique) {
    AscendingKeys all = new AscendingKeys(true);
    for (String task : tasks.split(";", -1)) {
      AscendingKeys own = new AscendingKeys(true);
      for (String split : task.split("/", -1)) {
        for (String batch : split.split(",", -1)) {
          String[] words = batch.split(" ", -1);
          Flat values = new Flat().reset(words.length, false);
          for (int i = 0; i < words.length; i++) {
            values.setBytes(i, ByteSlice.of(words[i]));
          }
          Keys keys = new Keys().of(values);
          own.add(keys, keys.matchable(new Selection()));
        }
        own.endRun();
      }
      all.merge(own);
    }
    assertThat(all.areUnique()).isEqualTo(unique);
  }
}
