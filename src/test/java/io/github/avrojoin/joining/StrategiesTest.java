package io.github.avrojoin.joining;

import static io.github.avrojoin.joining.Variant.BALLAST;
import static io.github.avrojoin.testing.AvroFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every join type and every check, under every way to run a join. */
class StrategiesTest extends Sandbox {
  private static final Schema LEFT = AvroFiles.schema("id:['null','string']", "item:'string'");
  private static final Schema RIGHT = AvroFiles.schema("id:['null','string']", "name:'string'");
  private static final List<String> PAIRS =
      List.of(
          "a,pen,Ada,both",
          "a,pen,Al,both",
          "a,ink,Ada,both",
          "a,ink,Al,both",
          "a,nib,Ada,both",
          "a,nib,Al,both",
          "b,cap,Bo,both");
  private static final List<String> LEFT_ONLY =
      List.of("c,box,,left_only", ",tag,,left_only", ",pin,,left_only");
  private static final List<String> RIGHT_ONLY =
      List.of(
          "d,,Di,right_only",
          "d,,Dot,right_only",
          ",,Nil,right_only",
          BALLAST + ",,Zed,right_only");

  @BeforeEach
  void writeTables() throws IOException {
    AvroFiles.write(
        path("left.avro"),
        row(LEFT, "a", "pen"),
        row(LEFT, null, "tag"),
        row(LEFT, "b", "cap"),
        row(LEFT, "a", "ink"),
        row(LEFT, "c", "box"),
        row(LEFT, null, "pin"),
        row(LEFT, "a", "nib"));
    AvroFiles.write(
        path("right.avro"),
        row(RIGHT, "d", "Di"),
        row(RIGHT, "a", "Ada"),
        row(RIGHT, null, "Nil"),
        row(RIGHT, "b", "Bo"),
        row(RIGHT, BALLAST, "Zed"),
        row(RIGHT, "a", "Al"),
        row(RIGHT, "d", "Dot"));
  }

  @ParameterizedTest
  @MethodSource("io.github.avrojoin.joining.Variant#withEachType")
  void givesTheRowsCountsAndUnmatchedFilesOfItsType(Variant variant, String type)
      throws IOException {
    boolean leftRowsOnly = type.equals("semi") || type.equals("anti");
    List<String> rows =
        switch (type) {
          case "inner" -> PAIRS;
          case "left" -> all(List.of(PAIRS, LEFT_ONLY));
          case "right" -> all(List.of(PAIRS, RIGHT_ONLY));
          case "full" -> all(List.of(PAIRS, LEFT_ONLY, RIGHT_ONLY));
          case "semi" -> List.of("a,pen", "a,ink", "a,nib", "b,cap");
          default -> List.of("c,box", ",tag", ",pin");
        };

    join(
            variant,
            "--type "
                + type
                + (leftRowsOnly ? "" : " --indicator from")
                + " --left-unmatched @l.csv --right-unmatched @r.csv")
        .prints(leftRowsOnly ? "id,item" : "id,item,name,from", rows.toArray(String[]::new));

    JsonNode report = json("report.json");
    assertThat(report.get("rows_written").asInt()).isEqualTo(rows.size());
    assertThat(Counts.of(report.get("left"))).isEqualTo(new Counts(4, 3, 2));
    assertThat(Counts.of(report.get("right"))).isEqualTo(new Counts(3, 4, 1));
    assertFile("l.csv", "id,item", "c,box", ",tag", ",pin");
    assertFile("r.csv", "id,name", "d,Di", "d,Dot", ",Nil", BALLAST + ",Zed");
  }

  @ParameterizedTest
  @EnumSource
  void nullsMatchWhenAsked(Variant variant) throws IOException {
    join(variant, "--nulls-match --indicator from")
        .prints(
            "id,item,name,from",
            all(List.of(PAIRS, List.of(",tag,Nil,both", ",pin,Nil,both"))).toArray(String[]::new));
  }

  @ParameterizedTest
  @EnumSource
  void repeatedKeysBreakAnExpectationMatchedOrNot(Variant variant) throws IOException {
    join(variant, "--expect many-to-one -o @out.csv --left-unmatched @l.csv")
        .fails(3, "many-to-one", "\"a\"", "\"d\"");

    assertThat(path("out.csv")).doesNotExist();
    assertFile("l.csv", "id,item", "c,box", ",tag", ",pin");
  }

  @ParameterizedTest
  @EnumSource
  void repeatedLeftKeysAndUnmatchedKeysAreBothReported(Variant variant) throws IOException {
    join(variant, "--expect one-to-many --expect-matched left")
        .fails(3, "one-to-many", "\"a\"", "\"c\"");

    assertThat(json("report.json").get("broken_expectations")).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource
  void copiesOfHotKeysAndRepeatedNullsBreakNoExpectation(Variant variant) throws IOException {
    AvroFiles.write(path("left.avro"), row(LEFT, "a", "pen"), row(LEFT, "a", "ink"));
    AvroFiles.write(
        path("right.avro"),
        row(RIGHT, "a", "Ada"),
        row(RIGHT, null, "Nil"),
        row(RIGHT, null, "Nix"),
        row(RIGHT, BALLAST, "Zed"));

    join(variant, "--expect many-to-one --expect-matched left")
        .prints("id,item,name", "a,pen,Ada", "a,ink,Ada");
  }

  @Test
  void forcedBroadcastThatDoesNotFitNamesTheWayOut() {
    run("join @left.avro @right.avro --on id --strategy broadcast -D avrojoin.broadcast.bytes=10")
        .fails(1, "--strategy broadcast", "repartition");
  }

  private Run join(Variant variant, String options) throws IOException {
    return variant.join(this, List.of("id"), List.of("id"), options);
  }

  private static List<String> all(List<List<String>> lists) {
    return lists.stream().flatMap(List::stream).toList();
  }
}
