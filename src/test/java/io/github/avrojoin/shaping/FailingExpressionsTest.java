package io.github.avrojoin.shaping;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One row among thousands cannot be computed. It stops the job if, and only if, it is reached. */
class FailingExpressionsTest extends Sandbox {
  private static final int ROWS = 2100;
  private static final int BAD = 1500;

  @BeforeEach
  void writeTable() throws IOException {
    write(
        "t.csv",
        Stream.concat(
                Stream.of("id,n,i,s,d,spare"),
                IntStream.range(0, ROWS)
                    .mapToObj(
                        id ->
                            id == BAD
                                ? id
                                    + ",9223372036854775807,2147483647,oops,"
                                    + "9".repeat(38)
                                    + ",7"
                                : id + ",1,1,1,1,"))
            .toArray(String[]::new));
  }

  private Run convert(String option, String value) {
    return run(
        List.of(
            "convert",
            path("t.csv").toString(),
            "--types",
            "id=long,n=long,i=int,s=string,d=decimal(38,0),spare=long",
            option,
            value,
            "--select",
            option.equals("--add") ? "id,x" : "id"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n + 1",
        "n * 2",
        "-n - 2",
        "abs(-n - 1)",
        "i + i",
        "i * i",
        "d + d",
        "d * d",
        "cast(n as int)",
        "cast(d as long)",
        "cast(n as decimal(18,0))",
        "cast(s as long)",
        "cast(s as double)",
        "case when id >= 1500 then n + 1 else 0 end",
        "case when id < 1500 then 0 else n + 1 end",
        "coalesce(nullif(id, 1500), n + 1)",
        "id > 0 and n + 1 > 0",
        "id < 0 or n + 1 > 0",
        "try_cast(n + 1 as int)"
      })
  void aRowThatIsReachedStopsTheJob(String expression) {
    convert("--add", "x=" + expression).fails(1, expression.contains("(s ") ? "oops" : expression);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "case when id <> 1500 then n + 1 else 0 end; 2; 0",
        "case when id = 1500 then 0 else n * 2 end; 2; 0",
        "case when s = 'oops' then 0 when cast(s as long) = 1 then 5 end; 5; 0",
        "case s when '1' then cast(s as long) else 0 end; 1; 0",
        "case when id >= 0 then case when n = 1 then i + i else 0 end end; 2; 0",
        "coalesce(spare, n + 1); 2; 7",
        "coalesce(spare, cast(s as long), n + 1); 1; 7",
        "s <> 'oops' and cast(s as long) = 1; true; false",
        "s = 'oops' or cast(s as long) = 2; false; true",
        "not (n > 1 or n + 1 < 0); true; false",
        "coalesce(try_cast(s as long), 0); 1; 0"
      })
  void aRowThatIsNotSelectedDoesNot(String expression, String usual, String odd) {
    assertThat(convert("--add", "x=" + expression).output().lines().skip(1).toList())
        .isEqualTo(
            IntStream.range(0, ROWS).mapToObj(id -> id + "," + (id == BAD ? odd : usual)).toList());
  }

  @Test
  void aFilterGuardsItsOwnLaterParts() {
    convert("--filter", "s <> 'oops' and cast(s as long) = 1 and id between 1499 and 1501")
        .prints("id", "1499", "1501");
  }
}
