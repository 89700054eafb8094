package io.github.avrojoin.joining;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextKeysTest extends Sandbox {
  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "repartition"})
  void theKeyWithinAWrappingIsCompared(String strategy) throws IOException {
    write("l.csv", "id,x", "=\"001\",a", "\"\uFEFF2\",b", "=3,c");
    write("r.csv", "ref,y", "001,p", "2,q", "3,r");
    for (String types : List.of("", " --right-types ref=long")) {
      run("join @l.csv @r.csv --on id=ref --select x,y --strict --strategy " + strategy + types)
          .prints("x,y", "a,p", "b,q");
    }
  }

  @Test
  void bucketsHoldTheKeyWithinAWrapping() throws IOException {
    write("l.csv", "id,x", "=\"z\",1", "=\"a\",2", "m,3");
    write("r.csv", "id,y", "a,4", "m,5", "z,6");
    run("convert @l.csv --bucket-by id --buckets 2 -o @l").succeeds();
    run("convert @r.csv --bucket-by id --buckets 2 -o @r").succeeds();
    run("join @l @r --on id --select x,y --strategy merge").prints("x,y", "1,6", "2,4", "3,5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "03/04/2024 | date | 2024-04-03 | date-format dd/MM/yyyy",
        "3/4/24 | date | 2024-04-03 | date-format d/M/yy",
        "03/04/2024 | timestamp | 2024-04-03T00:00:00Z | timestamp-format dd/MM/yyyy",
        "\"1,234\" | double | 1.234 | decimal-comma",
        "\"1,5\" | decimal(4,2) | 1.5 | decimal-comma"
      })
  void aKeyWithTwoReadingsStopsAJoinButNotTheSearchForKeys(
      String key, String type, String partner, String option) throws IOException {
    write("l.csv", "k,x", key + ",a", "n/a,b");
    write("r.csv", "k,y", partner + ",p");
    String tables = "@l.csv @r.csv --right-types k=" + type;
    for (String strategy : List.of("broadcast", "repartition")) {
      run("join " + tables + " --on k -o @out.csv --strategy " + strategy)
          .fails(1, option.split(" ", -1)[0]);
    }
    run("join " + tables + " --on k --type left --select x,y --left-" + option)
        .prints("x,y", "a,p", "b,");
    run("keys " + tables).succeeds();
    run("inspect @l.csv --profile").succeeds();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "03/04/2024 | 04/03/2024 | --date-format dd/MM/yyyy",
        "\"10,5\" | \"9,5\" | --decimal-comma",
        "$100 | $20 | --number-format $0"
      })
  void textWithTwoReadingsIsNotOrderedAsText(String high, String low, String option)
      throws IOException {
    write("t.csv", "id,v", "1," + high, "2," + low);
    run("convert @t.csv --sort-by v --limit 1 -o @out.csv").fails(1, option.split(" ", -1)[0]);
    run("convert @t.csv --agg m=max(v) -o @out.csv").fails(1, option.split(" ", -1)[0]);
    run("convert @t.csv --sort-by v --limit 1 --select id " + option).prints("id", "2");
    run("convert @t.csv --sort-by v --limit 1 --select id --types v=string").prints("id", "1");
  }

  @Test
  void digitsThatAPatternMakesDatesAreNotInferredAsNumbers() throws IOException {
    write("t.csv", "k,day", "a,31012024", "a,15022024");
    run("convert @t.csv --latest day --per k --date-format ddMMyyyy").prints("k,day", "a,15022024");
  }

  @Test
  void aTableWhoseEveryRowIsBadStopsEvenWithRejects() throws IOException {
    write("l.csv", "k,n", "a,one", "b,two");
    write("r.csv", "k,y", "a,p");
    run("join @l.csv @r.csv --on k --left-types n=long --rejects @bad.csv -o @out.csv")
        .fails(1, "Every row of", "line 2", "\"one\"");
    assertThat(list("")).containsExactly("l.csv", "r.csv");
  }

  @Test
  void aTimeWithAnOffsetHasTwoReadingsAsALocalOne() throws IOException {
    write("l.csv", "k", "2024-03-04T10:00:00+01:00");
    write("r.csv", "k", "2024-03-04T10:00:00");
    run("join @l.csv @r.csv --on k --right-types k=local-timestamp -o @out.csv")
        .fails(1, "has an offset");
  }
}
