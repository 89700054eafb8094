package io.github.avrojoin.reconciling;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeleteMissingTest extends Sandbox {
  private static final String UPSERT = "upsert @b.csv @s.csv --on id --delete-missing ";

  @BeforeEach
  void writeBase() throws IOException {
    write("b.csv", "id,v,seq", "1,a,1", "2,b,1", "3,c,1", "4,d,9", ",n,1", "5,e,1", "6,f,1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--strategy broadcast",
        "--reducers 2",
        "--strategy repartition -D avrojoin.hadoop.jobs=true"
      })
  void onlyTheKeysOfTheChangesStay(String plan) throws IOException {
    write("s.csv", "id,v,seq", "2,b,1", "3,x,2", "4,old,2", "5,,2", "7,g,2");
    Run run =
        run(UPSERT + "--order-by seq --delete-when 'v is null' --report @r.json " + plan)
            .prints("id,v,seq", "2,b,1", "3,x,2", "4,d,9", "7,g,2");
    assertThat(run.err())
        .contains(
            "5 changes: 1 inserted, 1 updated, 1 unchanged, 1 deleted, 1 stale; 3 missing keys"
                + " deleted");
    assertThat(json("r.json").at("/upsert/missing").asInt()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "avro", "parquet"})
  void aFileWithNoChangedKeyDoesNotStay(String format) throws IOException {
    write("rows.csv", "id,zone", "a,n", "b,s", "c,w");
    run("convert @rows.csv --partition-by zone -o @base --format " + format).succeeds();
    write("s.csv", "id,zone", "b,s");
    run("upsert @base @s.csv --on id --delete-missing --in-place --report @r.html").succeeds();
    run("convert @base").prints("id,zone", "b,s");
    assertThat(read("r.html")).contains("and so deleted: 2 keys");
  }

  @Test
  void changesThatAreNotTheWholeTableAreRefused() throws IOException {
    String before = read("b.csv");
    write("s.csv", "id,v");
    run(UPSERT).fails(1, "has no rows");
    run(UPSERT + "--in-place").fails(1, "has no rows");
    write("s.csv", "id,v", "1,a", "2,b,too,many", "3,c");
    run(UPSERT + "--in-place --rejects @bad.csv").fails(1, "1 bad row", "--delete-missing");
    assertThat(read("b.csv")).isEqualTo(before);
    write("s.csv", "id,v", "1,a", "3,z");
    run(UPSERT + "--right-where id<3").fails(2, "a condition leaves out");
    run(UPSERT + "--right-filter id<3").fails(2, "a condition leaves out");
    run(UPSERT + "--where id<3").prints("id,v,seq", "1,a,1");
  }
}
