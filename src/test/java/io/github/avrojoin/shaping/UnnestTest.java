package io.github.avrojoin.shaping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnnestTest extends Sandbox {
  @BeforeEach
  void writeTables() throws IOException {
    write(
        "e.jsonl",
        "{\"id\":1,\"tags\":[\"x\",null,\"y\"],\"push\":{\"ref\":\"main\",\"commits\":[{\"by\":\"ana\",\"n\":2},{\"by\":\"bo\",\"n\":3}]}}",
        "{\"id\":2,\"tags\":[],\"push\":{\"ref\":\"dev\",\"commits\":[]}}",
        "{\"id\":3}");
    write("a.csv", "login,name", "ana,Ana", "cy,Cy");
  }

  @Test
  void anElementTakesThePlaceOfItsArray() {
    Run run =
        run("convert @e.jsonl --unnest tags --drop push")
            .prints("id,tags", "1,x", "1,", "1,y", "2,", "3,");
    assertThat(run.err()).contains("5 rows written", "2 gained by unnesting");
  }

  @Test
  void twoArraysMultiplyAndARecordGivesItsFields() {
    run("convert @e.jsonl --unnest tags --unnest push.commits,commits --filter 'id = 1' --drop"
            + " push,commits")
        .prints(
            "id,tags,by,n",
            "1,x,ana,2",
            "1,x,bo,3",
            "1,,ana,2",
            "1,,bo,3",
            "1,y,ana,2",
            "1,y,bo,3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "repartition"})
  void everyRowIsAccountedFor(String strategy) throws IOException {
    run("join @e.jsonl @a.csv --left-unnest push.commits --left-filter 'id < 3' --on"
            + " commits.by=login --select id,name --report @r.json --strategy "
            + strategy)
        .prints("id,name", "1,Ana");
    JsonNode report = json("r.json");
    assertThat(Counts.of(report.get("left"))).isEqualTo(new Counts(1, 2, 1, 0, 1));
    assertThat(
            Stream.of("/left/unnested", "/rows_unnested", "/rows_read")
                .map(field -> report.at(field).asLong()))
        .containsExactly(1L, 1L, 5L);
  }

  @Test
  void anArrayMayBeLongerThanManyBatches() throws IOException {
    write(
        "long.jsonl",
        "{\"pad\":\""
            + "p".repeat(100_000)
            + "\",\"n\":["
            + IntStream.rangeClosed(1, 5000).mapToObj(String::valueOf).collect(joining(","))
            + "]}",
        "{\"pad\":\"\",\"n\":[1]}");
    run("convert @long.jsonl --unnest n --agg rows=count(*) --agg total=sum(n) --agg"
            + " most=max(length(pad))")
        .prints("rows,total,most", "5001,12502501,100000");
  }

  @Test
  void aDiffUnnestsBothTables() throws IOException {
    write("old.jsonl", "{\"id\":1,\"tags\":[\"x\",\"y\"]}");
    write("new.jsonl", "{\"id\":1,\"tags\":[\"z\",\"x\"]}");
    run("diff @old.jsonl @new.jsonl --unnest tags")
        .prints("change,id,tags", "removed,1,y", "added,1,z");
  }

  @Test
  void anUpsertErasesNothingThatAChangeLeavesOut() throws IOException {
    write("base.csv", "id,town,size", "1,Oslo,5", "2,Lima,6");
    write(
        "events.jsonl",
        "{\"after\":{\"id\":1,\"town\":\"Graz\"}}",
        "{\"after\":{\"id\":2,\"size\":7}}");
    String events = "upsert @base.csv @events.jsonl --on id --right-unnest after";
    run(events).fails(1, "--absent");
    run(events + " --absent keep").prints("id,town,size", "1,Graz,5", "2,Lima,7");
    write(
        "lists.jsonl",
        "{\"day\":1,\"rows\":[{\"id\":1,\"town\":\"Graz\"},{\"id\":2,\"size\":7}]}",
        "{\"day\":2,\"rows\":[{\"id\":3}]}");
    String lists = "upsert @base.csv @lists.jsonl --on id --right-unnest rows,rows --ignore day";
    run(lists).fails(2, "--absent null");
    run(lists + " --absent null").prints("id,town,size", "1,Graz,", "2,,7", "3,,");
  }

  @Test
  void elementsAreReachedByPlaceAndByValue() {
    run(List.of(
            "convert",
            path("e.jsonl").toString(),
            "--add",
            "a=tags[1]",
            "--add",
            "b=tags[-1]",
            "--add",
            "c=tags[id - 1]",
            "--add",
            "d=push.commits[2].by",
            "--add",
            "e=contains(tags, 'y')",
            "--add",
            "f=contains(tags, push.ref)",
            "--add",
            "g=contains(push.ref, 'ai')",
            "--select",
            "id,a,b,c,d,e,f,g"))
        .prints(
            "id,a,b,c,d,e,f,g", "1,x,y,,bo,true,false,true", "2,,,,,false,false,false", "3,,,,,,,");
  }

  @Test
  void refusesANameThatIsTakenAndAValueWithNoParts() throws IOException {
    write("twice.jsonl", "{\"id\":1,\"user\":{\"id\":2}}");
    run("convert @twice.jsonl --unnest user").fails(2, "a second column \"id\"", "NEW=user.id");
    run("convert @e.jsonl --unnest id").fails(2, "needs an array or a record");
  }

  @Test
  void aPathThroughAnArraySaysWhatIsMissing() throws IOException {
    write("p.jsonl", "{\"push\":{\"commits\":[{\"by\":1}],\"tags\":[]}}");
    run("convert @p.jsonl --select push.commits.by").fails(2, "--unnest", "the path is commits.by");
    run("convert @p.jsonl --unnest push.tags --select tags.name")
        .fails(2, "empty in every row", "--schema");
  }
}
