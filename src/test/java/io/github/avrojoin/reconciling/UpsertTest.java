package io.github.avrojoin.reconciling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UpsertTest extends Sandbox {
  private void lines(String name, String... lines) throws IOException {
    write(name, String.join("\n", lines).replace('\'', '"'));
  }

  private List<String> rows(String command) {
    return run(command + " --format jsonl").output().replace('"', '\'').lines().toList();
  }

  @BeforeEach
  void writeBase() throws IOException {
    write("b.csv", "id,name,city", "1,Ana,Oslo", "2,Bo,");
  }

  @Test
  void aColumnThatNothingUsesIsRefused() throws IOException {
    write("c.csv", "id,name,note,src", "1,Anna,x,web");
    run("upsert @b.csv @c.csv --on id").fails(2, "note, src", "--add-columns", "--ignore");
    run("upsert @b.csv @c.csv --on id --ignore note,name --right-filter src='web'")
        .prints("id,name,city", "1,Ana,Oslo", "2,Bo,");
    run("upsert @b.csv @c.csv --on id --right-add city=note --right-where src=web")
        .prints("id,name,city", "1,Anna,x", "2,Bo,");
    run("upsert @b.csv @c.csv --on id --ignore nite").fails(2, "nite", "note");
  }

  @Test
  void changeEventsNeedTheirColumnsNamed() throws IOException {
    lines(
        "c.jsonl",
        "{'op':'u','before':{'id':1},'after':{'id':1,'name':'Anna'}}",
        "{'op':'c','after':{'id':3,'name':'Cy'}}");
    run("upsert @b.csv @c.jsonl --on id --right-add id=coalesce(after.id,before.id) --delete-when"
            + " op='d'")
        .fails(2, "after.name", "--ignore");
    run("upsert @b.csv @c.jsonl --on id=after.id --right-add name=after.name --ignore op,before")
        .prints("id,name,city", "1,Anna,Oslo", "2,Bo,", "3,Cy,");
    lines("c.jsonl", "{'after':{'id':1}}", "{'after':{'id':2,'name':'Bob'}}");
    run("upsert @b.csv @c.jsonl --on id=after.id --right-add name=upper(after.name)")
        .fails(1, "--absent");
    run("upsert @b.csv @c.jsonl --on id=after.id --right-add name=after.name --absent keep")
        .prints("id,name,city", "1,Ana,Oslo", "2,Bob,");
  }

  @Test
  void aKeyMayLieWithinARecordOfTheBase() throws IOException {
    lines("b.jsonl", "{'who':{'id':1,'tag':'a'},'n':1}");
    write("c.csv", "who_id,n", "1,5", "2,6");
    assertThat(rows("upsert @b.jsonl @c.csv --on who.id=who_id"))
        .containsExactlyInAnyOrder(
            "{'who':{'id':1,'tag':'a'},'n':5}", "{'who':{'id':2,'tag':null},'n':6}");
    lines("c.jsonl", "{'who':{'id':1,'tag':'b'}}", "{'who':{'id':2,'tag':'c'}}");
    assertThat(rows("upsert @b.jsonl @c.jsonl --on who.id"))
        .containsExactlyInAnyOrder(
            "{'who':{'id':1,'tag':'b'},'n':1}", "{'who':{'id':2,'tag':'c'},'n':null}");
  }

  @Test
  void whatIsLeftOutStopsOnlyWhereItWouldErase() throws IOException {
    lines("c.jsonl", "{'id':1,'name':'Anna','city':null}", "{'id':2,'name':'Bob'}", "{'id':3}");
    run("upsert @b.csv @c.jsonl --on id").prints("id,name,city", "1,Anna,", "2,Bob,", "3,,");
    write("c/1.csv", "id,name", "1,Anna");
    write("c/2.csv", "id,name,city", "2,Bo,Rome");
    run("upsert @b.csv @c --on id").fails(1, "\"1\"", "\"city\"", "--absent keep", "--absent null");
    run("upsert @b.csv @c --on id --absent keep")
        .prints("id,name,city", "1,Anna,Oslo", "2,Bo,Rome");
    run("upsert @b.csv @c --on id --absent null").prints("id,name,city", "1,Anna,", "2,Bo,Rome");
  }

  @Test
  void nestedFieldsFollowTheSameRules() throws IOException {
    lines("b.jsonl", "{'id':1,'at':{'city':'Oslo','zip':'01'}}");
    lines("c.jsonl", "{'id':1,'at':{'city':'Rome','floor':2}}");
    run("upsert @b.jsonl @c.jsonl --on id").fails(2, "at.floor");
    String upsert = "upsert @b.jsonl @c.jsonl --on id --ignore at.floor";
    run(upsert).fails(1, "at.zip", "--absent");
    assertThat(rows(upsert + " --absent keep"))
        .containsExactly("{'id':1,'at':{'city':'Rome','zip':'01'}}");
    assertThat(rows(upsert + " --absent null"))
        .containsExactly("{'id':1,'at':{'city':'Rome','zip':null}}");
  }

  @Test
  void anUnavailableValueIsTheLastOneGiven() throws IOException {
    write(
        "c.csv",
        "id,name,city,seq",
        "1,A,__debezium_unavailable_value,1",
        "2,B,__debezium_unavailable_value,3",
        "2,b,Rome,2",
        "2,x,Bern,1");
    run("upsert @b.csv @c.csv --on id --order-by seq")
        .prints("id,name,city", "1,A,Oslo", "2,B,Rome");
    write("c.csv", "id,city", "3,__debezium_unavailable_value");
    run("upsert @b.csv @c.csv --on id").fails(1, "\"3\"", "no row");
  }

  @Test
  void theLeadingColumnsOfTheOrderTellAStaleChange() throws IOException {
    write("v.csv", "id,name,v", "1,new,5");
    write("c.csv", "id,name,v,pos", "1,old,4,9");
    run("upsert @v.csv @c.csv --on id --order-by v,pos").prints("id,name,v", "1,new,5");
    write("c.csv", "id,name,version", "1,old,4");
    run("upsert @v.csv @c.csv --on id --order-by version --right-add v=version")
        .prints("id,name,v", "1,new,5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--strategy broadcast",
        "--reducers 2 -D avrojoin.task.bytes=1 -D"
            + " mapreduce.input.fileinputformat.split.maxsize=2000"
      })
  void partialChangesComeToTheSameAsApplyingEachInTurn(String plan) throws IOException {
    Random random = new Random(5);
    Map<Integer, List<String>> table = new TreeMap<>();
    IntStream.range(0, 30).forEach(id -> table.put(id, Arrays.asList("" + id, "x", "y", "z")));
    write(
        "t.csv",
        "id,a,b,c",
        table.values().stream()
            .map(row -> String.join(",", row))
            .collect(Collectors.joining("\n")));
    List<String> changes = new ArrayList<>();
    for (int seq = 0; seq < 300; seq++) {
      int id = random.nextInt(60);
      boolean deletes = random.nextInt(6) == 0;
      StringBuilder change =
          new StringBuilder("{'id':" + id + ",'seq':" + seq + ",'gone':" + deletes);
      List<String> row = table.computeIfAbsent(id, key -> Arrays.asList("" + key, "", "", ""));
      for (int column = 1; column <= 3; column++) {
        if (random.nextInt(3) == 0) {
          row.set(column, "v" + seq);
          change.append(",'").append(" abc".charAt(column)).append("':'v").append(seq).append("'");
        }
      }
      changes.add(change + "}");
      if (deletes) {
        table.remove(id);
      }
    }
    Collections.shuffle(changes, random);
    lines("c.jsonl", changes.toArray(String[]::new));
    run("upsert @t.csv @c.jsonl --on id --order-by seq --delete-when gone --absent keep " + plan)
        .prints(
            "id,a,b,c",
            table.values().stream().map(row -> String.join(",", row)).toArray(String[]::new));
  }

  @Test
  void theValuesOfAJsonBaseAreNoLimitToNewOnes() throws IOException {
    lines("b.jsonl", "{'id':1,'p':1.5,'n':1,'x':null,'o':{'t':[]}}");
    lines("c.jsonl", "{'id':2,'p':100.25,'n':0.5,'x':7,'o':{'t':[true]}}");
    assertThat(rows("upsert @b.jsonl @c.jsonl --on id"))
        .containsExactlyInAnyOrder(
            "{'id':1,'p':1.5,'n':1,'x':null,'o':{'t':[]}}",
            "{'id':2,'p':100.25,'n':0.5,'x':7,'o':{'t':[true]}}");
    write("c.csv", "id,p,n", "1,1.50,12.125");
    run("upsert @b.jsonl @c.csv --on id --in-place").succeeds();
    assertThat(read("b.jsonl").replace('"', '\''))
        .isEqualTo("{'id':1,'p':1.5,'n':12.125,'x':null,'o':{'t':[]}}\n");
  }

  @Test
  void changesAreGroupedOnlyIfAKeyRepeats() throws IOException {
    write("base.csv", "id,v", "1,a", "2,b");
    write("once.csv", "id,v", "2,c", "3,d");
    write("twice.csv", "id,v", "2,c", "3,d", "2,c");
    run("upsert @base.csv @once.csv --on id --report @once.json")
        .prints("id,v", "1,a", "2,c", "3,d");
    run("upsert @base.csv @twice.csv --on id --report @twice.json")
        .prints("id,v", "1,a", "2,c", "3,d");
    assertThat(json("once.json").get("stages").findValuesAsText("name"))
        .noneMatch(name -> name.startsWith("one row of each key"));
    assertThat(json("twice.json").at("/upsert/superseded").asInt()).isOne();
  }
}
