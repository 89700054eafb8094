package io.github.avrojoin.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Null and the empty string, into and out of delimited text. */
class NullCellsTest extends Sandbox {
  private static final String[] JSON = {
    "{\"id\":1,\"s\":\"\"}",
    "{\"id\":2,\"s\":null}",
    "{\"id\":3,\"s\":\"\\\\N\"}",
    "{\"id\":null,\"s\":null}"
  };

  private List<String> asJson(String table) {
    return run("convert " + table + " --format jsonl").output().lines().toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv"})
  void anEmptyStringAndNullComeBackApart(String format) throws IOException {
    write("in.jsonl", JSON);
    run("convert @in.jsonl -o @t." + format).succeeds();
    assertThat(read("t." + format).replace('\t', ','))
        .isEqualTo("id,s\n1,\"\"\n2,\n3,\"\\N\"\n,\"\"\n");
    assertThat(asJson("@t." + format)).containsExactly(JSON);
  }

  @Test
  void cellsThatAreCopiedThroughStayApart() throws IOException {
    write("l.csv", "id,a,b,c", "1,\"\",,x", "2,\\N,\"\\N\",a\\b", "3,y,z,\\N");
    write("r.csv", "id,d", "1,\"\"", "2,\\N", "3,");
    run("join @l.csv @r.csv --on id")
        .prints("id,a,b,c,d", "1,\"\",,x,\"\"", "2,,\"\\N\",a\\b,", "3,y,z,,");
  }

  @Test
  void backslashNKeysMatchNothingUnlessAnotherNullIsGiven() throws IOException {
    write("l.csv", "k,a", "\\N,1", "x,2");
    write("r.csv", "k,b", "\\N,3", "x,4");
    run("join @l.csv @r.csv --on k").prints("k,a,b", "x,2,4");
    run("join @l.csv @r.csv --on k --null ''").prints("k,a,b", "x,2,4", "\"\\N\",1,3");
  }

  @Test
  void emptyQuotesAreNullWhereAFileHasNoOtherWayToSaySo() throws IOException {
    write("all.csv", "\"id\",\"s\"", "\"1\",\"\"");
    assertThat(asJson("@all.csv")).containsExactly("{\"id\":1,\"s\":null}");
    write("forced.csv", "id,s", "\"1\",\"\"", "\"2\",");
    assertThat(asJson("@forced.csv")).containsExactly(JSON[0], JSON[1]);
  }

  @Test
  void emptyQuotesAreNullInAColumnOfNumbersOrOnRequest() throws IOException {
    write("in.csv", "id,s", "1,\"\"");
    assertThat(asJson("@in.csv --types s=long")).containsExactly("{\"id\":1,\"s\":null}");
    assertThat(asJson("@in.csv --null ''")).containsExactly("{\"id\":1,\"s\":null}");
  }

  @Test
  void anotherTextForNullLeavesTheEmptyStringBare() throws IOException {
    write("in.jsonl", JSON[0], JSON[1]);
    run("convert @in.jsonl --output-null NA").prints("id,s", "1,", "2,NA");
  }
}
