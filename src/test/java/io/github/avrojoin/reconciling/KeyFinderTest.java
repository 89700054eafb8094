package io.github.avrojoin.reconciling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Csv;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyFinderTest extends Sandbox {
  private void table(String name, String header, int rows, IntFunction<String> row)
      throws IOException {
    write(name, header, IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n")));
  }

  private List<String> best(String tables) {
    return run("keys " + tables + " --format csv").output().lines().skip(1).limit(1).toList();
  }

  @Test
  void aReferenceRanksAboveRowNumbersAndSmallCounts() throws IOException {
    table("customers.csv", "id,name", 50, row -> row + 1 + ",n" + row);
    table(
        "orders.csv",
        "id,qty,customer_id",
        200,
        row -> row + 1 + "," + (1 + row % 5) + "," + (1 + row * 7 % 40));
    assertThat(best("@orders.csv @customers.csv"))
        .containsExactly("customer_id=id,,100,80,many-to-one");
    run("join @customers.csv @orders.csv").fails(2, "--on id=customer_id");
  }

  @Test
  void theOptionsThatAKeyNeedsAreNamed() throws IOException {
    table("a.csv", "mail", 30, row -> "User" + row + "@x.org ");
    table("b.csv", "login,n", 30, row -> "user" + row + "@x.org," + row);
    assertThat(best("@a.csv @b.csv"))
        .containsExactly("mail=login,--trim-keys --ignore-case,100,100,one-to-one");
    assertThat(run("join @a.csv @b.csv --on mail=n").err())
        .contains("A better key may be --on mail=login --trim-keys --ignore-case");
  }

  @Test
  void aFilterHidesNoWrongKeyAndCastsNoDoubtOnARightOne() throws IOException {
    table("a.csv", "id,code,part", 200, row -> row + ",c" + row + "," + row % 2);
    table(
        "b.csv",
        "ref,tag,share",
        200,
        row -> (row + 3) + ",c" + row + "," + (row < 8 ? 0 : 1 - (row + 3) % 2));

    assertThat(
            run("join @a.csv @b.csv --on id=ref --filter part=0 --filter share=0").succeeds().err())
        .doesNotContain("better key");
    assertThat(
            run("join @a.csv @b.csv --on code=ref --filter part=0 --filter share=0")
                .succeeds()
                .err())
        .contains("A better key may be --on code=tag");
  }

  @Test
  void twoLargeTablesWhoseSamplesDoNotMeetAreEstimated() throws IOException {
    String padding = "," + "x".repeat(90);
    table("lines.csv", "ref,note", 300_000, row -> 1000 + 5 * (row / 3) + padding);
    table(
        "heads.csv",
        "ticket,remark",
        125_000,
        row -> 1000 + 5L * (row * 7919L % 125_000) + padding.toUpperCase(Locale.ROOT) + row % 2);
    Run run = run("keys @lines.csv @heads.csv --format csv");
    List<String> best = Csv.parse(run.output()).get(1);
    assertThat(List.of(best.get(0), best.get(2), best.get(4)))
        .containsExactly("ref=ticket", "100", "many-to-one");
    assertThat(Double.parseDouble(best.get(3))).isBetween(70.0, 90.0);
    assertThat(run.err()).contains("estimates");
  }

  @Test
  void aProfileCountsEveryRow() throws IOException {
    table(
        "t.csv",
        "n,day,word",
        20_000,
        row -> row - 5 + "," + (row % 4 == 0 ? "" : "2024-03-0" + row % 4) + ",w");
    String text =
        run("inspect @t.csv --profile -D mapreduce.input.fileinputformat.split.maxsize=100000")
            .output()
            .replaceAll(" +", " ");
    assertThat(text)
        .containsPattern("n 0 about (19|20),\\d+ -5 19994 long")
        .contains(
            "profile of 20,000 rows",
            "day 5,000 3 2024-03-01 2024-03-03 date",
            "word 0 1 w w string");
  }

  @Test
  void aMisreadTableIsNotTakenForOneWithNoKey() throws IOException {
    table("a.csv", "id,n", 30, row -> row + ",1");
    run("keys @a.csv @a.csv --left-header --left-columns id,n,more").fails(1, "instead of 3");
  }
}
