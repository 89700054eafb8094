package io.github.avrojoin.reconciling;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiffHintsTest extends Sandbox {
  private Run diff(String oldCells, String newCells, String options) throws IOException {
    write("old.csv", "id,a,b", oldCells);
    write("new.csv", "id,a,b", newCells);
    return run("diff @old.csv @new.csv --on id " + options).succeeds();
  }

  @ParameterizedTest
  @CsvSource({
    "TRUE,true,--infer-types",
    "t,True,--infer-types",
    "1,true,--types a=boolean",
    "yes,t,--types a=boolean",
    "2024-03-01 10:00:00,2024-03-01T11:00:00+01:00,--infer-types",
    "2024-03-01,2024-03-01 00:00:00,--infer-types",
    "9:00,09:00:00,--types a=time"
  })
  void theOptionThatAHintNamesEndsTheDifference(String old, String fresh, String option)
      throws IOException {
    assertThat(diff("1," + old + ",x", "1," + fresh + ",x", "").err())
        .contains(option + " compares them by value");
    diff("1," + old + ",x", "1," + fresh + ",x", option).prints("change,id,column,old,new");
  }

  @Test
  void noHintNamesAnOptionThatWouldHideLostZeros() throws IOException {
    assertThat(diff("1,TRUE,00501", "1,true,501", "").err())
        .contains("lacks leading zeros", "--types a=boolean")
        .doesNotContain("tolerance", "--infer-types");
    assertThat(diff("007,x,x\n1,TRUE,x", "7,x,x\n1,true,x", "").err())
        .contains("keys are the same numbers")
        .doesNotContain("--numeric-keys", "--infer-types");
    assertThat(diff("1,0.50,x", "1,0.5,x", "").err()).contains("tolerance of 0");
  }

  @Test
  void inferringIsNotAdvisedTwiceNorOnASampleOfTheKeys() throws IOException {
    assertThat(diff("1,true,x\n2,f,x", "1,t,x\n2,false,x", "--infer-types").err())
        .contains("--types a=boolean")
        .doesNotContain("--infer-types");
    String removed =
        IntStream.range(100, 60_000).mapToObj(id -> id + ",true,x").collect(joining("\n"));
    assertThat(diff("1,true,x\n007,true,x\n" + removed, "1,TRUE,x\n7,true,x", "").err())
        .contains("--types a=boolean")
        .doesNotContain("--infer-types");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timestamp", "local-timestamp-millis"})
  void aDateEqualsItsMidnightAlsoAsAKey(String type) throws IOException {
    write("old.csv", "id,a", "2024-03-01,2024-03-02", "2024-03-05,2024-03-06");
    write(
        "new.csv",
        "id,a",
        "2024-03-01 00:00:00,2024-03-02 00:00:00",
        "2024-03-05 00:00:00,2024-03-06 00:00:01");
    run("diff @old.csv @new.csv --on id --left-types id=date,a=date --right-types id=#,a=# --report @r.json"
            .replace("#", type))
        .succeeds();
    assertThat(
            Stream.of("same", "changed", "added", "removed")
                .map(json("r.json").get("diff")::get)
                .map(JsonNode::asLong))
        .containsExactly(1L, 1L, 0L, 0L);
  }
}
