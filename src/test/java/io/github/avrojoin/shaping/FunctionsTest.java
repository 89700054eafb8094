package io.github.avrojoin.shaping;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.testing.Csv;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionsTest extends Sandbox {
  @Test
  void edgesAgreeWithDuckDb() throws Exception {
    List<String> expressions = new ArrayList<>();
    Stream.of("1.005", "0.125", "-0.125", "0.285", "2.675", "8.345", "1e-9")
        .forEach(x -> expressions.add("cast(cast('" + x + "' as double) as decimal(8,2))"));
    Stream.of(
            "1969-12-31 23:59:59.9985",
            "1969-12-31 23:59:59.9999",
            "1969-12-31 23:59:59.998",
            "1970-01-01 00:00:00.0019")
        .forEach(t -> expressions.add("epoch_ms(timestamp '" + t + "')"));
    for (int start : List.of(-7, -4, -3, -1, 0, 2, 5)) {
      expressions.add("substr(s, " + start + ")");
      Stream.of(-3, 0, 3, 5)
          .forEach(length -> expressions.add("substr(s, " + start + ", " + length + ")"));
    }
    // DuckDB has a shortcut for columns of only ASCII, which differs from its own result for a
    // constant.
    write("t.csv", "s", "äbc");
    List<String> call = words("convert @t.csv --drop s");
    IntStream.range(0, expressions.size())
        .forEach(i -> call.addAll(List.of("--add", "e" + i + "=" + expressions.get(i))));
    try (DuckDb db = new DuckDb()) {
      db.create("t", "s varchar", List.of("'äbc'"));
      assertThat(Csv.parse(InProcess.run(call, new byte[0]).output()).get(1))
          .isEqualTo(db.query("select " + String.join(", ", expressions) + " from t").get(0));
    }
  }

  @Test
  void theLengthOfAnArrayOrAMapIsItsSize() throws IOException {
    write(
        "t.jsonl", "{\"a\":[\"ab\",null,\"c\"],\"m\":{\"x\":1,\"y\":2}}", "{\"a\":[],\"m\":null}");
    write(
        "t.avsc",
        """
        {"type":"record","name":"R","fields":[
          {"name":"a","type":{"type":"array","items":["null","string"]}},
          {"name":"m","type":["null",{"type":"map","values":"long"}]}]}\
        """);
    run("convert @t.jsonl --schema @t.avsc --add x=length(a) --add y=length(m) --select x,y")
        .prints("x,y", "3,2", "0,");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "upper(a)",
        "a || s",
        "s || r",
        "length(r)",
        "length(cast(s as bytes))",
        "trim(cast(s as bytes))",
        "substr(a, 1)",
        "replace(s, s, a)",
        "lpad(r, 2, s)",
        "split_part(a, s, 1)",
        "a like s",
        "regexp_extract(a, 1)",
        "regexp_replace(s, 1, r)",
        "abs(a)",
        "round(b)",
        "b + 1",
        "year(a)",
        "hour(b)",
        "epoch_ms(r)",
        "least(a, a)",
        "a = a",
        "not a"
      })
  void aTypeThatAFunctionHasNoMeaningForIsRefused(String expression) throws IOException {
    write("t.jsonl", "{\"a\":[1],\"r\":{\"x\":1},\"s\":\"YQ==\",\"b\":true}");
    run("convert @t.jsonl --add 'e=" + expression + "'").fails(2, expression);
  }
}
