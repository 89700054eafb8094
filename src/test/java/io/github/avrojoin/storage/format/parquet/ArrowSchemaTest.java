package io.github.avrojoin.storage.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;

class ArrowSchemaTest extends Sandbox {
  private ArrowField field() throws IOException {
    Path file = path("t.parquet");
    try (FSDataInputStream in =
        FileSystem.getLocal(new Configuration())
            .getRaw()
            .open(new org.apache.hadoop.fs.Path(file.toUri()))) {
      return ArrowSchema.in(Footer.properties(Footer.read("t.parquet", Files.size(file), in)))
          .orElseThrow()
          .field("v")
          .orElseThrow();
    }
  }

  @Test
  void aListKeepsItsFixedSizeWhileEveryRowHasIt() throws IOException {
    write("t.parquet", Files.readAllBytes(Path.of("src/test/resources/parquet/vectors.parquet")));
    write("full.jsonl", "{\"id\":2,\"v\":[3,4]}");
    run("upsert @t.parquet @full.jsonl --on id --in-place").succeeds();
    assertThat(field().entriesPerRow()).containsExactly(2L);
    write("bare.csv", "id", "3");
    run("upsert @t.parquet @bare.csv --on id --in-place").succeeds();
    assertThat(field().entriesPerRow()).containsExactly(0L);
  }

  @Test
  void categoriesThatMayGrowGetRoom() throws IOException {
    write(
        "t.parquet",
        Files.readAllBytes(Path.of("src/test/resources/parquet/pandas-categories.parquet")));
    assertThat(field().dictionary()).containsEntry(1, Map.of(0, 8L, 1, 1L));
    write("ch.csv", "id,v", "3,c");
    run("upsert @t.parquet @ch.csv --on id --in-place").succeeds();
    assertThat(field().dictionary()).containsEntry(1, Map.of(0, 32L, 1, 1L));
  }
}
