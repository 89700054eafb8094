package io.github.avrojoin.joining;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BucketsTest extends Sandbox {
  private static final String MERGE = "join @a @b --on id --strategy merge";

  @BeforeEach
  void writeBuckets() throws IOException {
    write(
        "t.csv", "id,v", IntStream.range(0, 40).mapToObj(i -> i + ",v" + i).collect(joining("\n")));
    run("convert @t.csv -o @a --bucket-by id --buckets 2").succeeds();
    run("convert @t.csv -o @b --bucket-by id --buckets 2").succeeds();
  }

  @Test
  void aMissingBucketIsAnError() throws IOException {
    Files.delete(AvroFiles.files(path("b")).get(1));

    run(MERGE).fails(1, "bucket 1 is missing");
  }

  @Test
  void aBrokenOrderIsAnError() throws IOException {
    Path bucket = AvroFiles.files(path("b")).get(0);
    List<GenericRecord> rows = AvroFiles.read(bucket);
    Collections.swap(rows, rows.size() - 1, rows.size() - 2);
    rewrite(bucket, rows);

    run(MERGE).fails(1, bucket.getFileName().toString());
  }

  @Test
  void rowsInTheWrongBucketAreAnError() throws IOException {
    List<Path> buckets = AvroFiles.files(path("b"));
    rewrite(buckets.get(0), AvroFiles.read(buckets.get(1)));

    run(MERGE).fails(1, buckets.get(0).getFileName().toString());
  }

  @Test
  void countsThatDoNotDifferByAPowerOfTwoAreRefused() {
    run("convert @t.csv -o @b --overwrite --bucket-by id --buckets 6").succeeds();

    run(MERGE).fails(2, "power of two");
  }

  @ParameterizedTest
  @CsvSource({"128m,1", "1,8"})
  void smallBucketsShareATask(String splitSize, int parts) throws IOException {
    run("convert @t.csv -o @a --overwrite --bucket-by id --buckets 32").succeeds();
    run("convert @t.csv -o @b --overwrite --bucket-by id --buckets 8").succeeds();

    run(MERGE + " -o @out -D mapreduce.input.fileinputformat.split.maxsize=" + splitSize)
        .succeeds();

    assertThat(AvroFiles.files(path("out"))).hasSize(parts);
    run("convert @out")
        .prints(
            "id,v,v_right",
            IntStream.range(0, 40).mapToObj(i -> i + ",v" + i + ",v" + i).toArray(String[]::new));
  }

  /** Users keep bucketed tables, so the keys' order and hash can never change. */
  @ParameterizedTest
  @ValueSource(strings = {"whole", "price", "real", "text", "day", "time", "raw", "flag,text"})
  void storedBucketsMergeWithNewOnes(String keys) throws URISyntaxException {
    Path stored = Path.of(BucketsTest.class.getResource("/buckets").toURI());
    run("convert '%s' -o @new --bucket-by %s --buckets 4"
            .formatted(stored.resolve("rows.avro"), keys))
        .succeeds();

    run("join '%s' @new --strategy merge --select n,n_right --on %s"
            .formatted(stored.resolve(keys.replace(',', '-')), keys))
        .prints(
            "n,n_right", IntStream.range(0, 16).mapToObj(n -> n + "," + n).toArray(String[]::new));
  }

  private static void rewrite(Path bucket, List<GenericRecord> rows) throws IOException {
    try (DataFileWriter<GenericRecord> writer = AvroFiles.writer()) {
      try (DataFileReader<GenericRecord> reader = AvroFiles.reader(bucket)) {
        reader.getMetaKeys().stream()
            .filter(key -> key.startsWith("avrojoin."))
            .forEach(key -> writer.setMeta(key, reader.getMeta(key)));
      }
      writer.create(rows.get(0).getSchema(), bucket.toFile());
      for (GenericRecord row : rows) {
        writer.append(row);
      }
    }
  }
}
