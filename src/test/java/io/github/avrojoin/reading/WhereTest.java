package io.github.avrojoin.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  private Run where(String condition, String options) {
    List<String> words = words("convert @t.csv --select id " + options);
    words.addAll(List.of("--where", condition));
    return InProcess.run(words, new byte[0]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          qty > 1e3                    | 3
          qty > '3'                    | 1 3
          qty != 005                   | 2 3
          qty != '005'                 | 1 2 3
          qty != none                  | 1 2 3
          ok = TRUE                    | 1 3
          mixed = true                 | 1 2
          day >= 2024-03-01            | 2 3
          day < 2024-03-01 00:00:01    | 1 2
          day > 25/03/2024             | 3
          seen >= 2024-03-01           | 2
          seen != 2024-03-01           | 1 3
          x > 5                        | 1
          x != 5                       | 1 2
          note = north-east            | 1
          note = 555-1234              | 2
          note = O'Brien               | 3
          note != Trinidad and Tobago  | 1 2 3
          note != (not set)            | 1 2 3
          note != 'qty'                | 1 2 3
          """)
  void theOutputsFormatChangesNoRow(String condition, String ids) throws IOException {
    write(
        "t.csv",
        "id,qty,ok,mixed,day,seen,x,note",
        "1,5,true,True,2024-02-01,2024-03-01T00:30+01:00,inf,north-east",
        "2,200,false,TRUE,2024-03-01,1 Mar 2024,n/a,555-1234",
        "3,5000,true,no,2024-04-01,never,5.0,O'Brien");
    where(condition, "").prints("id", ids.split(" ", -1));
    assertThat(where(condition, "--format jsonl").succeeds().out().lines())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(ids.split(" ", -1)).map(id -> "{\"id\":" + id + "}").toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "qty < date '2024-03-01'",
        "qty > 10*100",
        "qty > 10 - 1",
        "qty > 10/2",
        "qty = 1 and id = 2",
        "qty = 1 or 2",
        "qty = null",
        "qty < current_date - 7",
        "qty < now()",
        "qty > ID",
        "qty > id*2",
        "qty = -id",
        "qty = 'a' || 'b'",
        "qty = (1, 2)",
        "qty in (1, 2)",
        "abs(qty) > 1"
      })
  void moreSqlIsRefused(String condition) throws IOException {
    write("t.csv", "id,qty", "1,5");
    where(condition, "").fails(2, "--filter");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"1,200\" | v = 5 | number",
        "$5 | v != 5 | --number-format",
        "12 kg | v > 5 | number",
        "03/04/2024 | v = 2024-03-04 | --date-format",
        "3/4/24 | v > 2024-03-04 | --date-format"
      })
  void aCellThatMayBeMeantAsAValueStopsTheJob(String cell, String condition, String advice)
      throws IOException {
    write("t.csv", "id,v", "1," + cell);
    where(condition, "-o @out.csv").fails(1, advice);
  }

  @Test
  void aValueMayBeWrittenAsTheTableWritesIt() throws IOException {
    write("t.csv", "id,day,n", "1,03/04/2024,$200", "2,04/03/2024,$45");
    for (String types : List.of("", " --types day=date,n=long")) {
      where("day > 01/04/2024", "--date-format dd/MM/yyyy --number-format $0" + types)
          .prints("id", "1");
      where("n < $100", "--date-format dd/MM/yyyy --number-format $0" + types).prints("id", "2");
    }
    where("day > 01/04/2024", "").fails(2, "two readings");
    where("n > 1,200", "").fails(2, "number");
    where("id > 1", "--types id=string").fails(2, "two readings");
    where("id = 1", "--types id=string").prints("id", "1");
    where("id = one", "--types id=long").fails(2, "not of type long");
  }

  @Test
  void aFilterComparesTheTextOfTimesByTimeToo() throws IOException {
    write("t.csv", "id,day", "1,25/03/2024", "2,2024-02-01", "3,n/a");
    for (String filter :
        List.of("day > '2024-03-01'", "'2024-03-01' < day", "day in ('2024-03-25', 'x')")) {
      List<String> words = words("convert @t.csv --select id --filter");
      words.add(filter);
      InProcess.run(words, new byte[0]).prints("id", "1");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--sort-by k --limit 1",
        "--limit 2",
        "--latest id --per z",
        "--select z --distinct",
        "--group-by z"
      })
  void theOutputsFormatChangesNoChoiceAmongEqualRows(String options) throws IOException {
    write("t.csv", "id,k,z", "-1,1,0.0", "10,1,-0.0", "9,1,1.0E10", "200,1,0.0");
    run("convert @t.csv -o @t.avro " + options).succeeds();
    assertThat(run("convert @t.csv " + options).succeeds().out().lines())
        .containsExactlyInAnyOrderElementsOf(
            run("convert @t.avro").succeeds().out().lines().toList());
  }
}
