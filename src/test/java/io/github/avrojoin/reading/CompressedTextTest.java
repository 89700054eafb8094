package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.github.avrojoin.testing.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class CompressedTextTest extends Sandbox {
  private static final String[] ROWS =
      IntStream.range(0, 20_000).mapToObj(i -> i + ",v" + i * 7919 % 10_007).toArray(String[]::new);

  @ParameterizedTest
  @MethodSource("names")
  void isReadWholeAtAnySplitSize(String name) throws IOException {
    write(name, compressed(name));

    String text =
        run("convert @" + name + " -D mapreduce.input.fileinputformat.split.maxsize=20000")
            .output();

    assertThat(text.lines().skip(1).sorted().toList()).isEqualTo(Stream.of(ROWS).sorted().toList());
  }

  @ParameterizedTest
  @MethodSource("names")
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
    try (OutputStream out = compressor(name.replaceFirst(".*\\.", ""), bytes)) {
      out.write(("id,v\n" + String.join("\n", ROWS) + "\n").getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static OutputStream compressor(String extension, OutputStream out) throws IOException {
    return switch (extension) {
      case "gz" -> new GZIPOutputStream(out);
      case "bz2" -> new BZip2CompressorOutputStream(out, 1);
      case "zst" -> new ZstdOutputStream(out);
      case "xz" -> new XZOutputStream(out, new LZMA2Options(1));
      case "zip" -> {
        var zip = new ZipOutputStream(out);
        zip.putNextEntry(new ZipEntry("__MACOSX/._in.csv"));
        zip.putNextEntry(new ZipEntry("in.csv"));
        yield zip;
      }
      case "deflate" -> new DeflaterOutputStream(out);
      case "snappy" -> new SnappyHadoopStreams().createOutputStream(out);
      default -> new Lz4HadoopStreams().createOutputStream(out);
    };
  }

  static List<String> names() {
    return List.of(
        "in.csv.gz",
        "in.csv.bz2",
        "in.csv.zst",
        "in.csv.xz",
        "in.zip",
        "in.deflate",
        "in.snappy",
        "in.lz4");
  }
}
