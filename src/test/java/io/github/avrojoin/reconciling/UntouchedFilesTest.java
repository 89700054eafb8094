package io.github.avrojoin.reconciling;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.common.fs.FileVersion;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UntouchedFilesTest extends Sandbox {
  private void folder(String format, String... files) throws IOException {
    write("base/_SUCCESS", new byte[0]);
    for (int i = 0; i < files.length; i++) {
      write("rows.csv", ("id,name " + files[i]).split(" ", -1));
      run("convert @rows.csv -o @base/part-m-0000" + i + "." + format).succeeds();
    }
  }

  private FileVersion version(String name) throws IOException {
    return FileVersion.of(Files.readAttributes(path(name), BasicFileAttributes.class));
  }

  private Run upsert(String options) {
    return run("upsert @base @changes.csv --on id --in-place --report @report.json " + options);
  }

  @ParameterizedTest
  @CsvSource({
    "parquet,--strategy broadcast",
    "avro,--strategy repartition",
    "csv,-D avrojoin.hadoop.jobs=true",
    "jsonl,--strategy auto"
  })
  void onlyFilesWithAChangedKeyAreWrittenAgain(String format, String options) throws IOException {
    folder(format, "b,Bo a,Ada ,Nil", "c,Cy d,Di", "e,Ed");
    write("changes.csv", "id,name", "c,Cyd", "e,", "f,Flo");
    String first = "base/part-m-00000." + format;
    FileVersion before = version(first);
    upsert("--delete-when 'name is null' " + options).succeeds();
    assertThat(version(first)).isEqualTo(before);
    run("convert @base").prints("id,name", "a,Ada", "b,Bo", ",Nil", "c,Cyd", "d,Di", "f,Flo");
    JsonNode left = json("report.json").get("left");
    assertThat(
            Stream.of("rows", "matched", "unmatched", "null_keys")
                .map(name -> left.get(name).asLong()))
        .containsExactly(6L, 2L, 4L, 1L);
    assertThat(left.get("unmatched_keys").toString()).isEqualTo("[\"a\",\"b\",\"d\"]");
  }

  @Test
  void insertsLeaveEveryFile() throws IOException {
    folder("parquet", "a,Ada", "b,Bo");
    write("changes.csv", "id,name", "c,Cy");
    List<FileVersion> before =
        List.of(version("base/part-m-00000.parquet"), version("base/part-m-00001.parquet"));
    upsert("").succeeds();
    assertThat(List.of(version("base/part-m-00000.parquet"), version("base/part-m-00001.parquet")))
        .isEqualTo(before);
    run("convert @base").prints("id,name", "a,Ada", "b,Bo", "c,Cy");
  }

  @Test
  void otherPartitionsStay() throws IOException {
    write("rows.csv", "id,zone", "1,n", "2,s", "3,w");
    run("convert @rows.csv --partition-by zone -o @base").succeeds();
    write("changes.csv", "id,zone", "2,n");
    String file = "base/zone=n/" + list("base/zone=n").get(0);
    FileVersion before = version(file);
    upsert("").succeeds();
    assertThat(version(file)).isEqualTo(before);
    assertThat(list("base")).containsExactly("_SUCCESS", "_report.json", "zone=n", "zone=w");
    run("convert @base").prints("id,zone", "1,n", "2,n", "3,w");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,Al", "d,Dee", "x,Xi x,Xu"})
  void aKeyThatRepeatsInAFileThatStaysIsFound(String rows) throws IOException {
    folder("avro", "a,Ada", rows, "c,Cy d,Di");
    write("changes.csv", "id,name", "c,Cyd");
    upsert("").fails(1, "The key \"" + rows.charAt(0) + "\" repeats");
  }

  @Test
  void aNewColumnReachesEveryFile() throws IOException {
    folder("csv", "a,Ada", "b,Bo");
    write("changes.csv", "id,tag", "b,t");
    upsert("--add-columns tag").succeeds();
    for (String name : list("base")) {
      if (name.endsWith(".csv")) {
        assertThat(read("base/" + name)).startsWith("id,name,tag\n");
      }
    }
    run("convert @base").prints("id,name,tag", "a,Ada,", "b,Bo,t");
  }

  @Test
  void aBadRowIsRefusedInAnyFile() throws IOException {
    folder("csv", "a,Ada");
    write("base/more.csv", "id,name", "b,Bo", "c,Cy,x", "d,Di");
    write("changes.csv", "id,name", "a,Al");
    upsert("--rejects @bad.csv").fails(1, "would lose the 1 bad row");
  }
}
