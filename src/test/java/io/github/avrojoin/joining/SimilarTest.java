package io.github.avrojoin.joining;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimilarTest extends Sandbox {
  private static final String JOIN = "join @l.csv @r.csv --similar name ";

  @BeforeEach
  void writeTables() throws IOException {
    write("l.csv", "l,name", "1,word", "2,Oak Mill", "3,");
    write("r.csv", "r,name", "7,two words", "8,\"MILL, oak\"", "9,Oak Mills");
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "repartition"})
  void pairsGainTheirSimilarityAndKeepBothTexts(String strategy) {
    run(JOIN + "--type full --min-similarity 0.36 --strategy " + strategy)
        .prints(
            "l,name,r,name_right,similarity",
            "1,word,7,two words,0.36363636363636365",
            "2,Oak Mill,8,\"MILL, oak\",1.0",
            "2,Oak Mill,9,Oak Mills,0.7272727272727273",
            "3,,,,");
  }

  @Test
  void theSmallerTableIsHeldUnlessOnlyTheBestAreWanted() throws IOException {
    write(
        "r.csv",
        "r,name",
        "8,Oak Mills",
        IntStream.range(10, 9000).mapToObj(i -> i + ",Firm " + i).collect(joining("\n")));
    run(JOIN + "--type left --select l,r --report @report.json").prints("l,r", "1,", "2,8", "3,");
    assertThat(json("report.json").at("/plan/reason").asText()).contains("the left table needs");
    assertThat(run(JOIN + "--best --explain").output())
        .contains("most similar name", "the right table needs");
  }

  @Test
  void anIndexPastTheBudgetIsNotBroadcast() throws IOException {
    run(JOIN + "--best --select l,r --report @report.json -D avrojoin.broadcast.bytes=500")
        .prints("l,r", "2,8");
    assertThat(json("report.json").at("/plan/strategy").asText()).isEqualTo("repartition");
  }

  @Test
  void aFilterOfTheResultDoesNotChangeWhichPartnerIsBest() {
    run(JOIN + "--best --filter 'r = 9' --select l,r").prints("l,r");
  }

  @Test
  void theTextMayBeAnyColumnOfAWideTable() throws IOException {
    String others = IntStream.range(0, 200).mapToObj(i -> "c" + i).collect(joining(","));
    write("l.csv", "l," + others + ",name", "2," + "0,".repeat(200) + "Oak Mill");
    run(JOIN + "--best --select l,r,similarity").prints("l,r,similarity", "2,8,1.0");
  }

  @Test
  void equalKeysAreNotBlamedForTextsThatDiffer() throws IOException {
    write("l.csv", "k,name", "A,apple", "b,pear", "c,");
    write("r.csv", "k,name", "a,zebra", "b,lion", "c,");
    Run run = run(JOIN + "--on k --expect-matched left");
    run.fails(3, "3 rows with no partner");
    assertThat(run.err()).doesNotContain("hint", "\"b\"");
  }

  @Test
  void theLatestRowIsThatOfEachText() throws IOException {
    write("r.csv", "r,name", "7,Oak Mill", "8,Oak Mill", "9,Word");
    run(JOIN + "--right-latest r --select l,r").prints("l,r", "1,9", "2,8");
    run(JOIN + "--right-agg n=count(*) --select l,n").prints("l,n", "1,1", "2,2");
  }

  @Test
  void eachStepOfAJobHasItsOwnColumn() throws IOException {
    write(
        "job.yaml",
        "tables: {l: l.csv, r: r.csv, s: r.csv}",
        "from: l",
        "joins:",
        "  - {table: r, similar: name, best: true}",
        "  - {table: s, similar: l.name=name, min-similarity: 0.7, strategy: repartition}",
        "select: [l, r, r_s, similarity, similarity_s]");
    run("run @job.yaml")
        .prints("l,r,r_s,similarity,similarity_s", "2,8,8,1.0,1.0", "2,8,9,1.0,0.7272727272727273");
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "repartition"})
  void aBadRowIsRejectedOnce(String strategy) throws IOException {
    write("l.csv", "l,name", "1,Oak Mill", "2,too,many");
    write("r.csv", "r,name", "8,Oak Mill", "9,too,many");
    run(JOIN + "--select l,r --rejects @bad.jsonl --strategy " + strategy).prints("l,r", "1,8");
    assertThat(read("bad.jsonl").lines()).hasSize(2);
  }

  @Test
  void theFunctionHasTheSameMeasure() {
    run(List.of(
            "convert",
            path("l.csv").toString(),
            "--add",
            "s=similarity(name, 'WORDS')",
            "--select",
            "l,s"))
        .prints("l,s", "1,0.5714285714285714", "2,0.0", "3,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--similar name --min-similarity 0 | above 0",
        "--similar name --min-similarity 70 | such as 0.7",
        "--on name --best | --best needs --similar",
        "--on name --min-similarity 0.5 | needs --similar",
        "--similar name --as-of l=r | neither",
        "--similar name --expect one-to-one | --best",
        "--similar name --bloom on | equal keys",
        "--similar name --strategy merge | do not bring similar",
        "--similar l=r --infer-types | needs text",
        "--similar name --on name | no key of --on",
        "--similar name --on name --type semi | no key of --on"
      })
  void refusesWhatCannotBeMeant(String options, String words) {
    run("join @l.csv @r.csv " + options).fails(2, words);
  }
}
