package io.github.avrojoin.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhereTest extends Sandbox {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "v = 9         | a,9 d,9.0",
        "v != 9        | b,10",
        "v > 9         | b,10",
        "v <= 9        | a,9 d,9.0",
        "v < \"9\"     | b,10",
        "v is null     | c,",
        "v is not null | a,9 b,10 d,9.0",
        "k >= c        | c, d,9.0"
      })
  void keepsTheRowsThatPass(String condition, String rows) throws IOException {
    write("t.csv", "k,v", "a,9", "b,10", "c,", "d,9.0");

    run("convert @t.csv --all-strings --where '" + condition + "'")
        .prints("k,v", rows.split(" ", -1));
  }

  @Test
  void aTableThatLacksTheColumnIsRefused() throws IOException {
    write("l.csv", "id,n", "1,2");
    write("r.csv", "id,m", "1,2");

    run("join @l.csv @r.csv --on id --where 'n > 1'").fails(2, "--left-where");
  }

  @Test
  void foldersBecomeColumnsUnlessStored() throws IOException {
    write("t/city=S%C3%A3o%2FP/id=9/a.csv", "id,v", "1,a");
    write("t/city=__HIVE_DEFAULT_PARTITION__/id=9/a.csv", "id,v", "2,b");

    run("convert @t").prints("id,v,city", "1,a,São/P", "2,b,");
  }

  @Test
  void aBadFolderValueFailsEvenIfItsColumnIsNotSelected() throws IOException {
    write("t/y=oops/a.csv", "id", "1");
    write("r.csv", "id,w", "1,x");

    run("join @t @r.csv --on id --left-types y=int --select id,w -o @out.csv").fails(1, "y=oops");
  }

  @Test
  void prunedFoldersAreNeitherOpenedNorCounted() throws IOException {
    write("t/day=1/a.avro", "Obj\1 broken");
    write("t/day=2/a.csv", "id,v", "1,a", "2,b");
    write("r.csv", "id,w", "1,x");

    run("join @t @r.csv --on id --left-where 'day > 1' --left-where 'v = a' --report @report.json")
        .prints("id,v,day,w", "1,a,2,x");

    assertThat(Counts.of(json("report.json").get("left"))).isEqualTo(new Counts(1, 0, 0, 0, 1));
  }
}
