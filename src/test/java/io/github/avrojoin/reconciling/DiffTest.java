package io.github.avrojoin.reconciling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Csv;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffTest extends Sandbox {
  private static final String HEADER = "change,id,column,old,new";

  @ParameterizedTest
  @ValueSource(strings = {"--on id", ""})
  void anExportEqualsTheTableThatItCameFrom(String keys) throws IOException {
    write(
        "t.jsonl",
        "{'id':1,'s':'','f':0.1,'at':'2024-03-04T10:00:00.5Z','o':{'k':[1,2]},'b':true}"
            .replace('\'', '"'),
        "{\"id\":2}");
    run("convert @t.jsonl --types f=float,at=timestamp -o @t.parquet").succeeds();
    write(
        "t.csv",
        "ID,b,s,f,at,o",
        "1,TRUE,,0.10,2024-03-04 11:00:00.500+01,\"{\"\"k\"\":[1,2]}\"",
        "2,,,,,");
    assertThat(run("diff @t.parquet @t.csv --expect-same " + keys).output().lines()).hasSize(1);
  }

  @Test
  void nestedValuesCompareByContent() throws IOException {
    write("a.jsonl", "{'id':1,'o':{'x':1,'y':'a'}}\n{'id':2,'o':{'x':1}}".replace('\'', '"'));
    write(
        "b.jsonl",
        "{'id':1,'o':{'y':'a','x':1.0}}\n{'id':2,'o':{'x':1,'z':true}}".replace('\'', '"'));
    assertThat(Csv.parse(run("diff @a.jsonl @b.jsonl --on id").output()))
        .extracting(row -> row.get(1))
        .containsExactly("id", "2");
    assertThat(run("diff @a.jsonl @b.jsonl --on id --rows").output().lines()).hasSize(2);
  }

  @Test
  void wholeNumbersMeetFloatsByValueAndOtherTypesAsText() throws IOException {
    write("a.csv", "id,n,s", "1,1,7", "2,2,7");
    write("b.csv", "id,n,s", "1,1,7", "2,2.5,07");
    run("diff @a.csv @b.csv --on id --left-types n=long,s=long --right-types n=double,s=string")
        .prints(HEADER, "changed,2,n,2,2.5", "changed,2,s,7,07");
  }

  @Test
  void aColumnNamedLikeOneOfTheResultGetsASuffix() throws IOException {
    write("a.csv", "old,change", "1,a");
    write("b.csv", "old,change", "1,b");
    run("diff @a.csv @b.csv --on old")
        .prints("change,old_2,column,old,new", "changed,1,change,a,b");
    run("diff @a.csv @b.csv --on old --rows").prints("change,old,change_2", "changed,1,b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "repartition"})
  void aRepeatedKeyStopsItEvenIfNull(String strategy) throws IOException {
    write("a.csv", "id,v", ",1", ",2", "1,1");
    write("b.csv", "id,v", "1,1");
    run("diff @a.csv @b.csv --on id --strategy " + strategy)
        .fails(1, "\"null\" repeats in", "a.csv");
    run("diff @b.csv @a.csv --on id --strategy " + strategy)
        .fails(1, "\"null\" repeats in", "a.csv");
  }

  @Test
  void theSummaryAndThePageShowSamplesAsText() throws IOException {
    write("a.csv", "id,v,gone", "9,a,", "10,a,", "11,a,");
    write("b.csv", "id,v", "9,<b>", "10,c", "12,a");
    Run run = run("diff @a.csv @b.csv --on id --expect-same --report @r.html -o @out.csv");
    run.fails(3, "such as 9: \"a\" -> \"<b>\"", "4 rows differ", "has gone", "4 rows written");
    assertThat(read("r.html")).contains("<ins>&lt;b&gt;</ins>", "Columns only in the old table");
    assertThat(read("out.csv").lines()).hasSize(5);
  }

  @Test
  void optionsThatCannotApplyAreRefused() throws IOException {
    write("a.csv", "id,v", "1,a");
    run("diff @a.csv @a.csv --tolerance 1").fails(2, "--on");
    run("diff @a.csv @a.csv --on id --tolerance id=1").fails(2, "compared column");
    run("diff @a.csv @a.csv --on id --tolerance lots").fails(2, "\"lots\"");
    run("diff @a.csv @a.csv --on id --ignore id").fails(2, "the key");
  }
}
