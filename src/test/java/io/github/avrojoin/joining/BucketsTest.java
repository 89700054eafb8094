package io.github.avrojoin.joining;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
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
  void aBucketOfAnotherCountDoesNotStandInForAMissingOne() throws IOException {
    run("convert @t.csv -o @c --bucket-by id --buckets 4").succeeds();
    Files.copy(
        AvroFiles.files(path("c")).get(1), AvroFiles.files(path("b")).get(1), REPLACE_EXISTING);

    run("join @a @b --on id").fails(1, "2 buckets, but bucket 1 is missing");
  }

  @Test
  void aFolderMayHoldSeveralSetsButNoStrayCopy() throws IOException {
    Files.copy(AvroFiles.files(path("a")).get(0), path("b/z0.avro"));

    run("join @a @b --on id").fails(1, "bucket 0 is there more often than the others");

    Files.copy(AvroFiles.files(path("a")).get(1), path("b/z1.avro"));

    run("join @a @b --on id --select id")
        .prints("id", IntStream.range(0, 80).mapToObj(i -> "" + i / 2).toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource({"2,2", "2,-1", "0,0", "2000000000,0", "two,0"})
  void corruptMetadataIsAnError(String count, String index) throws IOException {
    Path bucket = AvroFiles.files(path("b")).get(0);
    try (DataFileWriter<GenericRecord> writer = AvroFiles.writer()) {
      writer
          .setMeta("avrojoin.bucket.version", "1")
          .setMeta("avrojoin.bucket.columns", "id")
          .setMeta("avrojoin.bucket.count", count)
          .setMeta("avrojoin.bucket.index", index)
          .create(AvroFiles.schemaOf(bucket), bucket.toFile());
    }

    run(MERGE).fails(1, "corrupt bucket metadata");
  }

  @ParameterizedTest
  @CsvSource({
    "4,2,1g,by merge,(2 and 4)",
    "4,3,1g,by broadcast,no merge: a table has fewer buckets than there are cores",
    "4,3,1,by merge,(2 and 4)",
    "6,2,1g,by broadcast,no merge: the bucket counts 6 and 2",
    "64,10000,1g,by broadcast,no merge: a task would hold 33 buckets open",
    "64,10000,1,by repartition,no merge: a task would hold 33 buckets open"
  })
  void autoSaysWhyItMergesOrNot(int buckets, int slots, String budget, String plan, String reason) {
    run("convert @t.csv -o @b --overwrite --bucket-by id --buckets " + buckets).succeeds();

    Run explained =
        run(
            "join @a @b --on id --explain -D mapreduce.local.map.tasks.maximum=%d -D avrojoin.broadcast.bytes=%s"
                .formatted(slots, budget));

    assertThat(explained.output()).contains(plan, reason);
  }

  @Test
  void aBrokenOrderIsAnError() throws IOException {
    Path bucket = AvroFiles.files(path("b")).get(0);
    List<GenericRecord> rows = AvroFiles.read(bucket);
    Collections.swap(rows, rows.size() - 1, rows.size() - 2);
    rewrite(bucket, rows);

    run(MERGE).fails(1, bucket.getFileName().toString());
  }

  /** A deleted file keeps its room on disk for as long as a program holds it open. */
  @ParameterizedTest
  @ValueSource(strings = {"a", "b"})
  @EnabledOnOs(OS.LINUX)
  void aFailedMergeLeavesNoSpillOpen(String table) throws IOException {
    Path bucket = AvroFiles.files(path(table)).get(0);
    List<GenericRecord> rows = AvroFiles.read(bucket);
    rows.add(rows.get(0));
    rewrite(bucket, rows);
    run(MERGE + Variant.NO_MEMORY).fails(1, bucket.getFileName().toString());
    assertThat(openFiles()).noneMatch(file -> file.startsWith(scratch));
  }

  private static List<Path> openFiles() throws IOException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> links = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
      for (Path link : links) {
        try {
          files.add(Files.readSymbolicLink(link));
        } catch (NoSuchFileException e) {
          // Another thread closed it meanwhile.
        }
      }
    }
    return files;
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
