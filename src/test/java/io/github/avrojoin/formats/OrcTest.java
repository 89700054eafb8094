package io.github.avrojoin.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.OrcFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrcTest extends Sandbox {
  @ParameterizedTest
  @ValueSource(strings = {"NONE", "ZLIB", "SNAPPY", "LZ4", "LZO", "ZSTD"})
  void stripesAreSplitAmongTasks(String codec) throws IOException {
    OrcFiles.write(path("t"), 450, CompressionKind.valueOf(codec));

    run("convert @t -D mapreduce.input.fileinputformat.split.maxsize=1500")
        .prints(
            "id,name",
            IntStream.range(0, 450).mapToObj(id -> id + ",n" + id).toArray(String[]::new));
  }

  @Test
  void joinsWithOnlyItsKeyRead() throws IOException {
    OrcFiles.write(path("t.orc"), 3, CompressionKind.ZLIB);
    write("r.csv", "name,v", "n2,b", "n7,c");

    run("join @t.orc @r.csv --on name --select v").prints("v", "b");
  }

  @Test
  void aHeaderThatStartsAlikeIsText() throws IOException {
    write("t", "ORCID,n", "a,1");

    run("convert @t").prints("ORCID,n", "a,1");
  }

  /** Copies a file that pyarrow wrote. */
  private void copy(String name) throws IOException {
    write(name, IOUtils.resourceToByteArray("/orc/" + name));
  }

  @Test
  void oldDatesAndSignedZerosAreAsPyarrowWroteThem() throws IOException {
    copy("old.orc");
    run("convert @old.orc")
        .prints(
            "day,at,zero,zeros",
            "0001-01-01,1969-12-31T23:59:59.500,-0.0,[0.0]",
            "1582-10-10,1900-01-01T00:00:00.000001,0.0,[-0.0]",
            "2024-02-29,1969-12-31T23:59:58.999999,-0.0,[]",
            ",1500-03-01T01:02:03.250,0.0,");
  }

  @Test
  void nanosecondsAreCutOnlyOnRequest() throws IOException {
    copy("nanos.orc");
    run("convert @nanos.orc -o @out.csv")
        .fails(
            1,
            "nanos.orc",
            "--types at=local-timestamp-nanos",
            "--types at=local-timestamp-micros");
    run("convert @nanos.orc --types at=local-timestamp-nanos --select at")
        .prints("at", "2023-11-14T22:13:20.123456789", "1969-12-31T23:59:58.499999999");
    run("convert @nanos.orc --types at=local-timestamp-micros --select at")
        .prints("at", "2023-11-14T22:13:20.123456", "1969-12-31T23:59:58.499999");
    run("convert @nanos.orc --select log -o @out.csv")
        .fails(1, "--types log.value=local-timestamp-nanos");
    assertThat(
            run("convert @nanos.orc --types log.value=local-timestamp-nanos --select log,named"
                    + " --format jsonl")
                .succeeds()
                .out()
                .lines())
        .containsExactly(
            "{\"log\":[{\"key\":7,\"value\":\"1970-01-01T00:00:00.000000001\"}],\"named\":{\"a\":{\"t\":\"1970-01-01T00:00:00.000001\"}}}",
            "{\"log\":null,\"named\":null}");
    run("convert @nanos.orc --select utc")
        .prints("utc", "1970-01-01T00:00:00.000001Z", "1970-01-01T00:00:00.000002Z");
  }
}
