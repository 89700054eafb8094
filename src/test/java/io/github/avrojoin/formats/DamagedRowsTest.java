package io.github.avrojoin.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a format has checksums, a damaged file that is read with no error gives the right rows. */
class DamagedRowsTest extends Sandbox {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "t.parquet",
        "t.parquet --codec null",
        "t.avro",
        "t.xlsx",
        "t.csv.gz",
        "t.jsonl.gz"
      })
  void areRightOrRefused(String output) throws IOException {
    write(
        "in.csv",
        Stream.concat(
                Stream.of("id,kind,price"),
                IntStream.range(0, 1500)
                    .mapToObj(
                        i -> i + "," + (i % 5 == 0 ? "" : "k" + i % 7) + "," + i % 40 + ".25"))
            .toArray(String[]::new));
    String name = output.replaceFirst(" .*", "");
    run("convert @in.csv -o @" + output).succeeds();
    String rows = run("convert @" + name).output();
    assertThat(rows).isEqualTo(read("in.csv"));
    byte[] whole = Files.readAllBytes(path(name));
    // No checksum covers Avro's header or Parquet's footer, where a changed name is just another
    // name.
    int from = name.endsWith(".avro") ? endOfHeader(whole) : 4;
    int to =
        name.endsWith(".parquet")
            ? whole.length
                - 8
                - ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN).getInt(whole.length - 8)
            : whole.length;
    Random random = new Random(2);
    int refused = 0;
    for (int round = 0; round < Integer.getInteger("damage.rounds", 12); round++) {
      byte[] damaged = whole.clone();
      // The first bytes are the header of a page or block, which its checksum leaves out.
      int at = random.nextInt(from, round % 2 == 0 ? from + 24 : to);
      damaged[at] ^= (byte) (1 << random.nextInt(8));
      write(name, damaged);
      Run run = run("convert @" + name);
      assertThat(run.out().equals(run.status() == 0 ? rows : ""))
          .as("the rows are right, or absent, with byte %d changed", at)
          .isTrue();
      refused += run.status() == 0 ? 0 : 1;
    }
    assertThat(refused).isPositive();
  }

  /** The header ends with the marker that also ends the file. */
  private static int endOfHeader(byte[] avro) {
    String bytes = new String(avro, StandardCharsets.ISO_8859_1);
    return bytes.indexOf(bytes.substring(avro.length - 16)) + 16;
  }
}
