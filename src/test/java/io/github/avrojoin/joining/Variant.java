package io.github.avrojoin.joining;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.params.provider.Arguments;

/**
 * The ways to run one join, which must all give the same rows and counts. Each takes {@code
 * left.avro} and {@code right.avro}, and the right table must have {@link #BALLAST} in a key.
 */
enum Variant {
  REPARTITION(
      "--strategy repartition --reducers 3 --bloom off --skew off", "repartition", "3 reducers"),
  BLOOM("--strategy repartition --bloom on --skew off", "repartition", "bloom on"),
  SKEW("--strategy repartition --reducers 3 --bloom off --skew on", "repartition", "skew on"),
  BLOOM_AND_SKEW("--reducers 2 --bloom on --skew on", "repartition", "skew on"),
  REPARTITION_SPILLING("--reducers 2 --skew off" + Variant.NO_MEMORY, "repartition", "2 reducers"),
  SKEW_SPILLING_IN_SPLITS(
      "--reducers 2 --bloom on --skew on" + Variant.NO_MEMORY + Variant.SPLITS,
      "repartition",
      "skew on"),
  BROADCAST_RIGHT("--strategy broadcast", "broadcast", "the right table needs"),
  BROADCAST_RIGHT_IN_SPLITS(Variant.SPLITS, "broadcast", "the right table needs"),
  BROADCAST_LEFT(
      "--strategy broadcast" + Variant.BELOW_BALLAST, "broadcast", "the left table needs"),
  FALL_BACK(Variant.BELOW_BALLAST, "repartition", "fell back from broadcast"),
  MERGE("--strategy merge", "merge", "no shuffle"),
  MERGE_SPILLING_IN_SPLITS(
      "--strategy merge" + Variant.NO_MEMORY + Variant.BUCKET_SPLITS, "merge", "no shuffle");

  /** A key so long that its table outgrows a broadcast budget which the other table fits. */
  static final String BALLAST = "z".repeat(150_000);

  static final String BELOW_BALLAST = " -D avrojoin.broadcast.bytes=140000";
  static final String NO_MEMORY = " -D avrojoin.task.bytes=1";
  static final String SPLITS = " -D mapreduce.input.fileinputformat.split.maxsize=1500";

  static final String BUCKET_SPLITS = " -D mapreduce.input.fileinputformat.split.maxsize=1";

  private final String options;
  private final String strategy;
  private final String reason;

  Variant(String options, String strategy, String reason) {
    this.options = options;
    this.strategy = strategy;
    this.reason = reason;
  }

  static Stream<Arguments> withEachType() {
    return Stream.of(values())
        .flatMap(
            variant ->
                Stream.of(JoinType.values())
                    .map(type -> arguments(variant, type.name().toLowerCase(Locale.ROOT))));
  }

  /** Joins, writes {@code report.json}, and asserts that the plan was this variant's. */
  Run join(Sandbox box, List<String> leftKeys, List<String> rightKeys, String more)
      throws IOException {
    String tables = "@left.avro @right.avro";
    if (strategy.equals("merge")) {
      bucket(box, "left", leftKeys, 2);
      bucket(box, "right", rightKeys, 4);
      tables = "@left @right";
    } else if (this == FALL_BACK) {
      hideFromSampling(box.path("right.avro"), box.path("right"));
      tables = "@left.avro @right";
    }
    String on =
        IntStream.range(0, leftKeys.size())
            .mapToObj(i -> leftKeys.get(i) + "=" + rightKeys.get(i))
            .collect(joining(","));
    Run run =
        box.run(
            String.join(" ", "join", tables, "--on", on, "--report @report.json", options, more));
    assertThat(box.path("report.json")).as(run.err()).exists();
    JsonNode plan = box.json("report.json").get("plan");
    assertThat(plan.get("reason").asText()).contains(reason);
    assertThat(plan.get("strategy").asText()).isEqualTo(strategy);
    return run;
  }

  private static void bucket(Sandbox box, String table, List<String> keys, int buckets) {
    box.run(
            "convert @%s.avro -o @%s --bucket-by %s --buckets %s"
                .formatted(table, table, String.join(",", keys), buckets))
        .succeeds();
  }

  /** Puts a file among so many large, rowless ones that every sampled place misses it. */
  private static void hideFromSampling(Path file, Path folder) throws IOException {
    Schema schema = AvroFiles.schemaOf(file);
    AvroFiles.write(folder.resolve("a.avro"), schema, List.of());
    Files.copy(file, folder.resolve("b.avro"));
    for (int i = 0; i < 64; i++) {
      try (DataFileWriter<GenericRecord> writer = AvroFiles.writer()) {
        writer
            .setMeta("padding", new byte[2 * (int) Files.size(file)])
            .create(schema, folder.resolve("c" + i + ".avro").toFile());
      }
    }
  }
}
