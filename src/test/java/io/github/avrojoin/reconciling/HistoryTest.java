package io.github.avrojoin.reconciling;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest extends Sandbox {
  private static final String HEADER = "id,city,since,until";
  private static final String[] BASE = {
    HEADER, "1,Oslo,2023-01-01,2023-06-01", "1,Rome,2023-06-01,", "2,Ulm,2023-01-01,2023-09-01"
  };

  private Run upsert(String options, String... more) {
    List<String> words =
        new ArrayList<>(words("upsert " + options + " --on id --history since,until"));
    words.addAll(List.of(more));
    return InProcess.run(words, new byte[0]);
  }

  @BeforeEach
  void writeBase() throws IOException {
    write("b.csv", BASE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--strategy broadcast",
        "--reducers 2",
        "--strategy repartition -D avrojoin.hadoop.jobs=true",
        "--strategy broadcast -D avrojoin.hadoop.jobs=true"
      })
  void eachChangeMakesAVersionOnce(String plan) throws IOException {
    write(
        "c.csv",
        "id,city,day",
        "1,Graz,2024-04-01",
        "1,,2024-03-01",
        "1,Bern,2024-02-01",
        "1,Bern,2024-02-15",
        "1,Bern,2024-02-01",
        "1,Riga,2023-02-01",
        "2,Ulm,2023-08-01",
        "2,,2023-10-01",
        "3,Linz,2024-01-01",
        "3,,2024-01-02");
    String options =
        "@b.csv @c.csv --at day --delete-when 'city is null' --in-place --report @r.json " + plan;
    String[] expected = {
      BASE[1],
      "1,Rome,2023-06-01,2024-02-01",
      "1,Bern,2024-02-01,2024-03-01",
      "1,Graz,2024-04-01,",
      BASE[3],
      "3,Linz,2024-01-01,2024-01-02"
    };
    assertThat(upsert(options).succeeds().err())
        .contains(
            "10 changes: 2 inserted, 1 updated, 1 unchanged, 2 deleted, 2 stale, 1 superseded, 1"
                + " absent");
    assertFile("b.csv", HEADER, expected);
    assertThat(
            Stream.of("/left/matched", "/left/unmatched", "/right/matched", "/right/unmatched")
                .map(json("r.json")::at)
                .map(JsonNode::asInt))
        .containsExactly(3, 0, 8, 2);
    Files.delete(path("r.json"));
    upsert(options).succeeds();
    assertFile("b.csv", HEADER, expected);
  }

  @Test
  void changesOfOneTimeNeedAnOrder() throws IOException {
    write("c.csv", "id,city,day,seq", "1,Bern,2024-02-01,10", "1,Graz,2024-02-01,9");
    upsert("@b.csv @c.csv --at day --ignore seq").fails(1, "the same --at", "--order-by");
    upsert("@b.csv @c.csv --at day --order-by seq")
        .prints(HEADER, BASE[1], "1,Rome,2023-06-01,2024-02-01", "1,Bern,2024-02-01,", BASE[3]);
    write("v.csv", "id,seq,since,until", "1,10,5,");
    write("c.csv", "id,seq", "1,9");
    upsert("@v.csv @c.csv --at 5 --order-by seq").prints("id,seq,since,until", "1,10,5,");
  }

  @Test
  void aCorrectionLeavesAVersionThatNoTimeFinds() throws IOException {
    write("c.csv", "id,city,since", "1,Bern,2023-06-01");
    upsert("@b.csv @c.csv --at since -o @h.csv").succeeds();
    assertFile(
        "h.csv", HEADER, BASE[1], "1,Rome,2023-06-01,2023-06-01", "1,Bern,2023-06-01,", BASE[3]);
    write("f.csv", "id,t", "1,2023-05-31", "1,2023-06-01", "2,2023-09-01");
    run("join @f.csv @h.csv --on id --between t=since,until --select t,city")
        .prints("t,city", "2023-05-31,Oslo", "2023-06-01,Bern");
  }

  @Test
  void aSnapshotEndsOnlyWhatIsOlderThanItself() throws IOException {
    write("s.csv", "id,city", "2,Ulm");
    upsert("@b.csv @s.csv --delete-missing", "--at", "'2023-03-01'")
        .prints(HEADER, BASE[1], BASE[2], BASE[3]);
    upsert("@b.csv @s.csv --delete-missing", "--at", "date '2024-03-01'")
        .prints(HEADER, BASE[1], "1,Rome,2023-06-01,2024-03-01", BASE[3], "2,Ulm,2024-03-01,");
  }

  @Test
  void partialChangesBuildOnTheVersionBefore() throws IOException {
    write("p.csv", "id,a,b,own,since,until", "1,a,b,x,1,");
    write(
        "c.jsonl",
        Stream.of(
                "{'id':1,'t':2,'n':1,'a':'A'}",
                "{'id':1,'t':10,'n':2,'b':'B'}",
                "{'id':1,'t':10,'n':1,'a':'AA'}",
                "{'id':1,'t':11,'n':1,'gone':true}",
                "{'id':1,'t':12,'n':1,'b':'new'}")
            .map(line -> line.replace('\'', '"'))
            .toArray(String[]::new));
    String options = "@p.csv @c.jsonl --at t --order-by n --delete-when gone";
    upsert(options).fails(1, "--absent keep");
    upsert(options + " --absent keep")
        .prints(
            "id,a,b,own,since,until",
            "1,a,b,x,1,2",
            "1,A,b,x,2,10",
            "1,AA,B,x,10,11",
            "1,,new,,12,");
  }

  @Test
  void aHistoryStartsFromAnEmptyOrAPlainTable() throws IOException {
    write("c.csv", "id,city,day", "1,Bern,2024-02-01");
    write("e.csv", HEADER);
    upsert("@e.csv @c.csv --at day --in-place").succeeds();
    assertFile("e.csv", HEADER, "1,Bern,2024-02-01,");
    write("p.csv", "id,city", "1,Rome", "2,Ulm", ",Nil", ",Nul");
    upsert("@p.csv @c.csv --at day").fails(2, "since", "--add-columns");
    String[] expected = {"1,Rome,,2024-02-01", "1,Bern,2024-02-01,", "2,Ulm,,", ",Nil,,", ",Nul,,"};
    upsert("@p.csv @c.csv --at 'cast(day as date)' --add-columns since,until -o @p.parquet")
        .succeeds();
    upsert("@p.parquet @c.csv --at day --add-columns since,until").prints(HEADER, expected);
    upsert("@p.csv @c.csv --at day --add-columns since,until --in-place").succeeds();
    assertFile("p.csv", HEADER, expected);
  }

  @Test
  void textKeepsItsSpellingInPlace() throws IOException {
    write(
        "q.csv",
        "id,note,n,since,until",
        "1,\"a\",1.50,20230101,20230601",
        "1,\"b\",1.50,20230601,",
        "2,\"c\",007,20230101,");
    write("c.csv", "id,n,day", "1,2,2024-02-01");
    upsert("@q.csv @c.csv --at day --in-place").succeeds();
    assertFile(
        "q.csv",
        "id,note,n,since,until",
        "1,\"a\",1.50,20230101,20230601",
        "1,\"b\",1.50,20230601,2024-02-01",
        "1,\"b\",2,2024-02-01,",
        "2,\"c\",007,20230101,");
    write("j.jsonl", "{\"id\": 1, \"n\": 1.50, \"since\": 1, \"until\": null}");
    upsert("@j.jsonl @c.csv --at 7 --ignore day --in-place").succeeds();
    assertThat(read("j.jsonl").lines())
        .containsExactly(
            "{\"id\": 1, \"n\": 1.50, \"since\": 1, \"until\": 7}",
            "{\"id\": 1, \"n\": 2, \"since\": 7, \"until\": null}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--strategy auto", "-D avrojoin.hadoop.jobs=true"})
  void filesWithNoVersionOfAChangedKeyStay(String plan) throws IOException {
    write("base/_SUCCESS", new byte[0]);
    write("base/a.csv", HEADER, "1,Oslo,1,2", "1,Rome,2,");
    write("base/b.csv", HEADER, "2,Ulm,1,2");
    write("base/c.csv", HEADER, "2,Linz,2,5");
    write("c.csv", "id,city,t", "3,Graz,1");
    upsert("@base @c.csv --at t --in-place " + plan).succeeds();
    assertThat(list("base")).contains("a.csv", "b.csv", "c.csv");
    write("c.csv", "id,city,t", "2,Bern,4", "2,Riga,6");
    upsert("@base @c.csv --at t --in-place --report @r.json " + plan).succeeds();
    assertThat(list("base")).contains("a.csv").doesNotContain("b.csv", "c.csv");
    run("convert @base")
        .prints(
            HEADER, "1,Oslo,1,2", "1,Rome,2,", "2,Ulm,1,2", "2,Linz,2,5", "2,Riga,6,", "3,Graz,1,");
    assertThat(
            Stream.of("/left/rows", "/left/matched", "/upsert/stale")
                .map(json("r.json")::at)
                .map(JsonNode::asInt))
        .containsExactly(5, 2, 1);
  }

  @Test
  void wrongCallsAreRefused() throws IOException {
    write("c.csv", "id,city", "1,Bern");
    upsert("@b.csv @c.csv").fails(2, "--history and --at go together");
    run("upsert @b.csv @c.csv --on id --at 1").fails(2, "go together");
    run("upsert @b.csv @c.csv --on id --at 1 --history since").fails(2, "two columns");
    run("upsert @b.csv @c.csv --on id --at 1 --history since,since")
        .fails(2, "two different columns");
    run("upsert @b.csv @c.csv --on id --at 1 --history id,until")
        .fails(2, "both --on and --history");
    upsert("@b.csv @c.csv --at 2024-03-01").fails(2, "subtraction");
    upsert("@b.csv @c.csv --at null").fails(2, "--at is null");
    upsert("@b.csv @c.csv --at city --delete-missing").fails(2, "must be a constant");
    upsert("@b.csv @c.csv --left-types since=date", "--at", "timestamp '2024-03-01 10:00:00'")
        .fails(2, "does not fit", "since");
    upsert("@b.csv @c.csv --left-date-format dd/MM/yyyy", "--at", "date '2024-03-01'")
        .fails(2, "another pattern");
    write("c.csv", "id,until", "1,2024-01-01");
    upsert("@b.csv @c.csv --at 1").fails(2, "\"until\" too", "--ignore");
  }

  @Test
  void badDataStopsTheRun() throws IOException {
    write("c.csv", "id,city,day", "1,Bern,");
    upsert("@b.csv @c.csv --at day").fails(1, "\"1\"", "--at is null");
    write("c.csv", "id,city,day", "1,Bern,soon");
    upsert("@b.csv @c.csv --at day").fails(1, "soon");
    write("c.csv", "id,city,day", "1,Bern,17");
    upsert("@b.csv @c.csv --at day").fails(1, "cannot compare the number");
    write("c.csv", "id,city,day", ",Bern,2024-01-01");
    upsert("@b.csv @c.csv --at day").fails(1, "null key");
    write("c.csv", "id,city,day", "1,Bern,2024-01-01");
    write("b.csv", HEADER, "2,Oslo,2023-01-01,", "2,Rome,2023-06-01,");
    upsert("@b.csv @c.csv --at day").fails(1, "\"2\" has two current rows");
    write("b.csv", HEADER, "1,Oslo,2023-01-01,9999-12-31");
    upsert("@b.csv @c.csv --at day").fails(1, "9999-12-31", "nullif");
  }
}
