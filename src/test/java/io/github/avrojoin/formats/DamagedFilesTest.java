package io.github.avrojoin.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.OrcFiles;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that is cut or changed at random gives its rows or a plain error, and never a crash. */
class DamagedFilesTest extends Sandbox {
  @ParameterizedTest
  @ValueSource(strings = {"t.parquet", "t.orc", "t.xlsx", "t.jsonl"})
  void giveRowsOrAnErrorThatNamesThem(String name) throws IOException {
    if (name.endsWith(".orc")) {
      OrcFiles.write(path(name), 50, CompressionKind.SNAPPY);
    } else {
      RandomSchemas random = new RandomSchemas(5);
      Schema schema = random.record(2);
      AvroFiles.write(path("in.avro"), schema, random.rows(schema, 20));
      run("convert @in.avro -o @" + name).succeeds();
    }
    byte[] whole = Files.readAllBytes(path(name));
    Random random = new Random(1);
    int failures = 0;
    for (int round = 0; round < Integer.getInteger("damage.rounds", 25); round++) {
      byte[] damaged =
          Arrays.copyOf(whole, round % 5 == 0 ? random.nextInt(20, whole.length) : whole.length);
      damaged[random.nextInt(10, damaged.length)] ^= (byte) (1 << random.nextInt(8));
      write(name, damaged);
      Run run = run("convert --format jsonl --quiet @" + name);
      if (run.status() != 0) {
        failures++;
        assertThat(run.out()).isEmpty();
        assertThat(run.err())
            .as("round %d", round)
            .contains(name)
            .doesNotContain("\tat ", "--verbose");
      }
    }
    assertThat(failures).isPositive();
  }
}
