package io.github.avrojoin.data.key;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LooseHashTest {
  @Test
  void isTheHashOfTheLoosestForm() {
    Random random = new Random(1);
    String letters = "aAzZ@[`{09.-+ =\"\0\u00c9";
    LooseHash hashes = new LooseHash();
    for (int i = 0; i < 20_000; i++) {
      ByteBuilder key = new ByteBuilder();
      for (int part = random.nextInt(4) / 3; part >= 0; part--) {
        StringBuilder text = new StringBuilder();
        int among = 1 + random.nextInt(letters.length());
        int shift = random.nextInt(2) * 8;
        random
            .ints(random.nextInt(20), 0, among)
            .forEach(letter -> text.append(letters.charAt((letter + shift) % letters.length())));
        KeyBytes.addText(ByteSlice.of(text.toString()), key);
      }
      ByteBuilder loosest = new ByteBuilder();
      KeyNormalization.LOOSEST.normalize(key.slice(), new ByteSlice(), loosest);
      assertThat(hashes.of(key.slice(), Hashes.of(key.slice())))
          .as(key.toString())
          .isEqualTo(Hashes.of(loosest.slice()));
    }
  }
}
