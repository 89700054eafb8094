package io.github.avrojoin.faults;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.spec.AvroJoinException;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Toggle;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Work files and inputs are removed, cut and swapped at random moments of every kind of run. */
class RandomTamperingTest extends Sandbox {
  private static final int ROWS = 6_000;
  private static final int ROUNDS = Integer.getInteger("tampering.rounds", 10);

  private final Configuration conf = new Configuration();
  private final ScheduledExecutorService tamperer = Executors.newSingleThreadScheduledExecutor();

  @AfterEach
  void endTamperer() {
    tamperer.shutdownNow();
  }

  @ParameterizedTest
  @ValueSource(strings = {"convert", "broadcast", "bloom", "spilling", "passes"})
  void aRunThatSucceedsHasExactlyItsRows(String kind) throws Exception {
    conf.set("avrojoin.tmp.dir", scratch.toString());
    conf.setInt("mapreduce.input.fileinputformat.split.maxsize", 25_000);
    conf.setInt("avrojoin.task.bytes", kind.equals("spilling") ? 2_000 : 10_000_000);
    Random random = new Random(kind.hashCode());
    long start = System.nanoTime();
    assertThat(round(kind, "clean", -1, random)).isTrue();
    long nanos = System.nanoTime() - start;
    int failures = 0;
    for (int round = 0; round < ROUNDS || (failures == 0 && round < 10 * ROUNDS); round++) {
      start = System.nanoTime();
      if (round(
          kind,
          "out" + round + (random.nextBoolean() ? ".csv" : ""),
          random.nextLong(nanos),
          random)) {
        nanos = System.nanoTime() - start;
      } else {
        failures++;
      }
    }
    assertThat(failures).as("runs that the tampering reached").isPositive();
  }

  /** Whether the run succeeded. The tampering starts so long after its first job. */
  private boolean round(String kind, String output, long delayNanos, Random random)
      throws Exception {
    writeTables();
    long seed = random.nextLong();
    AtomicBoolean published = new AtomicBoolean();
    AtomicReference<Future<Boolean>> tampering = new AtomicReference<>();
    Listener listener =
        new Listener() {
          @Override
          public void progress(String stage, double fraction) {
            if (tampering.get() == null && delayNanos >= 0) {
              tampering.set(
                  tamperer.schedule(
                      () -> tamper(new Random(seed), published), delayNanos, TimeUnit.NANOSECONDS));
            }
          }

          @Override
          public void published() {
            published.set(true);
          }
        };
    boolean succeeded = true;
    try {
      run(
          AvroJoin.using(conf).withListener(listener),
          kind,
          Output.to(path(output).toString()).withFormat(Format.CSV));
    } catch (AvroJoinException e) {
      succeeded = false;
    }
    boolean touchedOutput = tampering.get() != null && tampering.get().get();
    if (!succeeded) {
      assertThat(path(output)).doesNotExist();
    } else if (!touchedOutput) {
      assertThat(rowsOf(path(output))).as("%s, seed %s", output, seed).isEqualTo(expected(kind));
    }
    return succeeded;
  }

  /** Says whether it may have had a file open as that was published. */
  private boolean tamper(Random random, AtomicBoolean published) {
    if (published.get()) {
      return false;
    }
    List<Path> files = new ArrayList<>(Tampering.files(folder, ".*/(\\.avrojoin-.*|in/.*)"));
    files.addAll(Tampering.files(scratch, random.nextBoolean() ? ".*" : ".*file\\.out.*"));
    Path file = files.get(random.nextInt(files.size()));
    try {
      switch (random.nextInt(3)) {
        case 0 -> Files.delete(file);
        case 1 -> Tampering.cut(file, random.nextDouble());
        default -> Tampering.swap(file, files.get(random.nextInt(files.size())));
      }
    } catch (IOException gone) {
      // The run has moved on.
    }
    return published.get();
  }

  private void writeTables() throws IOException {
    for (int part = 0; part < 2; part++) {
      int from = 10_000 + part * ROWS / 2;
      write(
          "in/l/" + part + ".csv",
          "id,k\n" + lines(from, from + ROWS / 2, id -> id + "," + (1000 + id % 1000)));
    }
    write("in/r.csv", "k,v\n" + lines(1500, 2500, key -> key + ",v" + key));
  }

  private static String lines(int from, int to, IntFunction<String> line) {
    return IntStream.range(from, to).mapToObj(line).collect(joining("\n"));
  }

  private void run(AvroJoin avroJoin, String kind, Output output) {
    Table left = Table.at(path("in/l").toString());
    JoinStep step =
        JoinStep.of(Table.at(path("in/r.csv").toString())).on("k").withType(JoinType.FULL);
    Join join = Join.from(left);
    switch (kind) {
      case "convert" -> avroJoin.convert(left, output);
      case "broadcast" -> avroJoin.join(join.join(step), output);
      case "bloom" -> avroJoin.join(join.join(step.withBloom(Toggle.ON).withReducers(2)), output);
      case "spilling" -> avroJoin.join(join.join(step.withReducers(2)), output);
      default -> avroJoin.join(join.join(step).join(step.withType(JoinType.SEMI)), output);
    }
  }

  private static List<String> expected(String kind) {
    List<String> rows = new ArrayList<>();
    for (int id = 10_000; id < 10_000 + ROWS; id++) {
      int key = 1000 + id % 1000;
      if (kind.equals("convert")) {
        rows.add(id + "," + key);
      } else if (key >= 1500 || !kind.equals("passes")) {
        rows.add(id + "," + key + "," + (key >= 1500 ? "v" + key : ""));
      }
    }
    for (int key = 2000; key < 2500 && !kind.equals("convert"); key++) {
      rows.add("," + key + ",v" + key);
    }
    Collections.sort(rows);
    return rows;
  }

  private static List<String> rowsOf(Path output) throws IOException {
    List<String> rows = new ArrayList<>();
    for (Path file :
        Files.isDirectory(output) ? Tampering.files(output, ".*\\.csv") : List.of(output)) {
      Files.readAllLines(file).stream().skip(1).forEach(rows::add);
    }
    Collections.sort(rows);
    return rows;
  }
}
