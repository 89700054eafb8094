package io.github.avrojoin.storage.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.spec.AvroJoinException;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.JobFailedException;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Upsert;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A rival commits after a run has opened the table, and before it commits. */
class RacingWritersTest extends Sandbox {
  private final AvroJoin avroJoin = AvroJoin.using(new Configuration());

  private String table() {
    return path("t").toString();
  }

  /** Rows that are read only once the table has been opened. */
  private Table rowsAfter(String rival) {
    return rowsAfter("id,n\n1,100\n", () -> run(rival).succeeds());
  }

  static Table rowsAfter(String text, Runnable rival) {
    return Table.of(
        new FilterInputStream(new ByteArrayInputStream(text.getBytes(UTF_8))) {
          private boolean hasRun;

          @Override
          public int read(byte[] into, int from, int size) throws IOException {
            if (!hasRun) {
              hasRun = true;
              rival.run();
            }
            return super.read(into, from, size);
          }
        });
  }

  private void create(String format) throws IOException {
    write("a.csv", "id,n", "1,1");
    write("rival.csv", "id,n", "2,2");
    run("convert @a.csv -o @t --format " + format).succeeds();
  }

  private long dataFiles() throws IOException {
    try (Stream<Path> all = Files.walk(path("t"))) {
      return all.filter(file -> file.toString().endsWith(".parquet")).count();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void anAppendFollowsItsRival(String format) throws IOException {
    create(format);
    avroJoin.convert(
        Join.from(rowsAfter("upsert @t @rival.csv --on id --in-place")),
        Output.to(table()).withAppend());
    run("convert @t").prints("id,n", "1,1", "2,2", "1,100");
  }

  @ParameterizedTest
  @CsvSource({
    "delta,upsert",
    "iceberg,upsert",
    "delta,overwrite",
    "iceberg,overwrite",
    "delta,append",
    "iceberg,append"
  })
  void aRunThatDependsOnTheOldRowsLosesAndChangesNothing(String format, String work)
      throws IOException {
    create(format);
    Table rows = rowsAfter("convert @rival.csv -o @t --append");
    String report = path("report.json").toString();
    assertThatThrownBy(
            () -> {
              switch (work) {
                case "upsert" ->
                    avroJoin.upsert(
                        Upsert.of(Table.at(table()), JoinStep.of(rows).on("id")),
                        Output.inPlace().withReport(report));
                case "overwrite" ->
                    avroJoin.convert(
                        Join.from(rows), Output.to(table()).withOverwrite().withReport(report));
                default ->
                    avroJoin.join(
                        Join.from(rows)
                            .join(JoinStep.of(Table.at(table())).on("n").withType(JoinType.ANTI)),
                        Output.to(table()).withAppend().withReport(report));
              }
            })
        .isInstanceOf(JobFailedException.class)
        .hasMessageContaining("changed by another writer");
    run("convert @t").prints("id,n", "1,1", "2,2");
    assertThat(dataFiles()).isEqualTo(2);
    assertThat(path("report.json")).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource(names = {"DELTA", "ICEBERG"})
  void ofTwoThatCreateATableTheLaterLoses(Format format) throws IOException {
    write("rival.csv", "id,n", "2,2");
    assertThatThrownBy(
            () ->
                avroJoin.convert(
                    Join.from(rowsAfter("convert @rival.csv -o @t --format delta")),
                    Output.to(table()).withFormat(format)))
        .isInstanceOf(AvroJoinException.class)
        .hasMessageContaining(table());
    run("convert @t").prints("id,n", "2,2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void appendsAtOnceLoseNoCommit(String format) throws IOException {
    create(format);
    List<CompletableFuture<Run>> runs =
        IntStream.range(10, 14)
            .mapToObj(
                id ->
                    CompletableFuture.supplyAsync(
                        () -> run("convert - -o @t --append", "id,n\n" + id + ",0\n"),
                        work -> new Thread(work).start()))
            .toList();
    runs.forEach(run -> run.join().succeeds());
    run("convert @t").prints("id,n", "1,1", "10,0", "11,0", "12,0", "13,0");
  }
}
