package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedTextTest extends Sandbox {
  private static final String[] ROWS =
      IntStream.range(0, 20_000).mapToObj(i -> i + ",v" + i * 7919 % 10_007).toArray(String[]::new);

  @ParameterizedTest
  @ValueSource(strings = {"in.csv.gz", "in.csv.bz2"})
  void isReadWholeAtAnySplitSize(String name) throws IOException {
    write(name, compressed(name));

    String text =
        run("convert @" + name + " -D mapreduce.input.fileinputformat.split.maxsize=20000")
            .output();

    assertThat(text.lines().skip(1).sorted().toList()).isEqualTo(Stream.of(ROWS).sorted().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.csv.gz", "in.csv.bz2"})
  void isRefusedWhereverItIsCut(String name) throws IOException {
    byte[] whole = compressed(name);
    for (int length :
        List.of(
            5, 20, whole.length / 3, whole.length * 9 / 10, whole.length - 9, whole.length - 2)) {
      write(name, Arrays.copyOf(whole, length));

      run("convert --all-strings @" + name).fails(1, name);
    }
  }

  private static byte[] compressed(String name) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        name.endsWith(".gz")
            ? new GZIPOutputStream(bytes)
            : new BZip2CompressorOutputStream(bytes, 1)) {
      out.write(("id,v\n" + String.join("\n", ROWS) + "\n").getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
