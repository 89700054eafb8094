package io.github.avrojoin.operator.match;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.row.ByteBuilder;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HitsTest {
  private static final int ROWS = 5000;
  private static final int SHARD_ROWS = 2048;

  @Test
  void theHitsOfSeveralTasksAddUpPastAByte() {
    Random random = new Random(1);
    long[] expected = new long[ROWS];
    Hits total = new Hits(ROWS);
    for (int task = 0; task < 4; task++) {
      Hits own = new Hits(ROWS);
      // Rows 1024 to 2047 have no hit, and row 3000 a number that leaves its lowest byte zero.
      for (int row : new int[] {0, 1, 1023, 2048, 3000, 3072, ROWS - 1}) {
        int hits =
            row == 3000 ? 512 : row == 3072 ? 256 : random.nextInt(row % 2 == 0 ? 200 : 70_000);
        IntStream.range(0, hits).forEach(hit -> own.count(row));
        expected[row] += hits;
      }
      for (int from = 0; from < ROWS; from += SHARD_ROWS) {
        ByteBuilder written = new ByteBuilder();
        own.writeTo(from, Math.min(ROWS, from + SHARD_ROWS), written);
        total.add(written.slice());
      }
    }
    assertThat(IntStream.range(0, ROWS).mapToLong(total::of).toArray()).containsExactly(expected);
  }
}
