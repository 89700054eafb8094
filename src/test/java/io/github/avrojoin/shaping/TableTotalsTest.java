package io.github.avrojoin.shaping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTotalsTest extends Sandbox {
  @BeforeEach
  void writeTables() throws IOException {
    write("c.csv", "customer,name,credit", "a,Ana,100", "b,Bo,50");
    write(
        "p.csv",
        "customer,method,cents,day",
        "a,card,250,10",
        "a,gift,100,9",
        "A,card,500,2",
        ",card,1,1",
        ",gift,2,1");
  }

  private Run join(String... options) {
    return run(
        Stream.concat(
                Stream.of(
                    "join", path("c.csv").toString(), path("p.csv").toString(), "--on", "customer"),
                Stream.of(options))
            .toList());
  }

  private Run total(String... aggregates) {
    return run(
        Stream.concat(
                Stream.of(
                    "convert", path("p.csv").toString(), "--all-strings", "--group-by", "method"),
                Stream.of(aggregates).flatMap(each -> Stream.of("--agg", each)))
            .toList());
  }

  @Test
  void theGroupsAreTheKeysAsTheJoinComparesThem() throws IOException {
    join(
            "--ignore-case",
            "--right-agg",
            "paid=sum(cents)",
            "--type",
            "full",
            "--report",
            path("r.json").toString())
        .prints("customer,name,credit,paid", "a,Ana,100,850", "b,Bo,50,", ",,,3");
    assertThat(Counts.of(json("r.json").get("right"))).isEqualTo(new Counts(1, 1, 1, 0, 3));
    assertThat(json("r.json").at("/right/superseded").asLong()).isEqualTo(3);
  }

  @Test
  void namedGroupsMayBeFinerThanTheKeyAndFollowLatest() {
    join("--right-group-by", "customer,method", "--right-agg", "n=count(*)", "--drop", "credit")
        .prints("customer,name,method,n", "a,Ana,card,1", "a,Ana,gift,1");
    join("--right-latest", "day", "--right-agg", "paid=sum(cents)", "--drop", "credit")
        .prints("customer,name,paid", "a,Ana,250");
  }

  @Test
  void aTotalOrAFieldOfARecordCanBeTheKey() throws IOException {
    run("join @c.csv @p.csv --on credit=most --right-group-by customer --right-agg most=min(cents)"
            + " --select name,customer_right")
        .prints("name,customer_right", "Ana,a");
    write("o.jsonl", "{\"by\":{\"id\":\"b\"},\"qty\":2}", "{\"by\":{\"id\":\"b\"},\"qty\":3}");
    run("join @c.csv @o.jsonl --on customer=by.id --right-agg qty=sum(qty) --select name,id,qty")
        .prints("name,id,qty", "Bo,b,5");
  }

  @Test
  void theTimesOfAnAsOfJoinAreGroupedByValue() throws IOException {
    write("c.csv", "customer,at", "a,2024-02-01");
    write(
        "p.csv",
        "customer,at,cents",
        "a,2024-01-01,1",
        "a,2024-01-01 00:00:00,2",
        "a,2023-01-01,4");
    join("--as-of", "at", "--right-agg", "paid=sum(cents)", "--select", "customer,paid")
        .prints("customer,paid", "a,3");
  }

  @Test
  void aDiffComparesTotals() throws IOException {
    write("q.csv", "method,cents", "card,751", "gift,100");
    run("diff @p.csv @q.csv --on method --left-agg cents=sum(cents)")
        .prints("change,method,column,old,new", "changed,gift,cents,102,100");
    run("diff @p.csv @q.csv --left-agg cents=sum(cents)").fails(2, "--left-group-by");
  }

  @Test
  void anAggregateIsAnyExpressionOverTotalsAndGroups() {
    total(
            "a=sum(cents) / 100",
            "b=max(cents) - min(cents)",
            "c=count(*) filter (where day > 1)",
            "d=method || ':' || count(*)",
            "e=sum(1000 % (day - 1)) filter (where day > 1)")
        .prints("method,a,b,c,d,e", "card,7.51,499,2,card:3,1", "gift,1.02,98,1,gift:2,0");
  }

  @Test
  void aListIsInItsOrderOrElseInThatOfItsValues() {
    total(
            "a=string_agg(cents, '+' order by day desc)",
            "b=string_agg(cents, ' ')",
            "c=string_agg(distinct lower(customer))",
            "d=string_agg(cents) filter (where false)")
        .prints("method,a,b,c,d", "card,250+500+1,1 250 500,a,", "gift,100+2,100 2,a,");
  }

  @Test
  void aListOfDistinctValuesMayHaveMoreCopiesThanTheLimitOfItsText() throws IOException {
    write(
        "p.csv",
        "method,note",
        Stream.of("y", "x")
            .map(letter -> ("card," + letter.repeat(1000) + "\n").repeat(9000))
            .collect(joining()));
    total("n=length(string_agg(distinct note))").prints("method,n", "card,2001");
    total("n=string_agg(note)").fails(1, "longer than the limit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x=cents + sum(cents) | many values in a group",
        "x=1 | needs count",
        "x=sum(max(cents)) | not within another",
        "x=summ(cents) | Did you mean \"sum\"",
        "x=sum(distinct cents) | Only count",
        "x=sum(cents order by day) | Only string_agg",
        "x=string_agg(cents, day) | single quotes",
        "x=string_agg(distinct cents order by day) | only by its value",
        "x=sum(cents) over () | no window"
      })
  void refusesWhatIsNoAggregate(String aggregate, String words) {
    total(aggregate).fails(2, words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sum(credit) | true",
        "avg(credit) + 1 | true",
        "count(name) filter (where day > 0) | true",
        "sum(cents) | false",
        "sum(credit * cents) | false",
        "count(*) | false",
        "count(customer) | true",
        "max(credit) | false",
        "count(distinct name) | false"
      })
  void aHintSaysWhenATotalTakesARepeatedRowTwice(String aggregate, boolean hinted) {
    String err = join("--type", "left", "--agg", "x=" + aggregate).succeeds().err();
    assertThat(err.contains("c.csv can count more than once: the join made 2 rows of its 1"))
        .as(err)
        .isEqualTo(hinted);
    assertThat(err).doesNotContain("p.csv can count more");
  }

  @Test
  void theHintFollowsATableThroughLaterSteps() throws IOException {
    write(
        "job.yaml",
        "tables: {c: c.csv, p: {path: p.csv, agg: {paid: sum(cents)}}, q: p.csv}",
        "from: c",
        "joins: [{table: p, on: customer}, {table: q, on: customer}]",
        "add: {twice: paid * 2}",
        "agg: {x: sum(twice)}");
    assertThat(run("run @job.yaml").prints("x", "1400").err())
        .containsOnlyOnce("more than once")
        .contains("hint for q: In \"sum(twice)\"");
  }
}
