package io.github.avrojoin.joining;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyOrderTest {
  private static final byte[] EDGES = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 127, -128, -1};

  private final Random random = new Random(7);

  /** Short keys are compared a word at a time, which reads the bytes behind them too. */
  @Test
  void keysCompareAsUnsignedBytesWhereverTheyLie() {
    for (int i = 0; i < 100_000; i++) {
      ByteSlice a = randomKey();
      ByteSlice b = randomKey();
      int expected = Integer.signum(Arrays.compareUnsigned(a.toArray(), b.toArray()));

      assertThat(Integer.signum(a.compareWith(b))).isEqualTo(expected);
      assertThat(a.sameAs(b.array, b.from, b.to)).isEqualTo(expected == 0);
    }
  }

  private ByteSlice randomKey() {
    int from = random.nextInt(3);
    int to = from + random.nextInt(12);
    byte[] bytes = new byte[to + random.nextInt(10)];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = EDGES[random.nextInt(EDGES.length)];
    }
    return new ByteSlice().set(bytes, from, to);
  }
}
