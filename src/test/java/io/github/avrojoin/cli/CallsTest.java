package io.github.avrojoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CallsTest extends Sandbox {
  private static final String JOIN = "join @l.csv @r.csv ";

  @BeforeEach
  void writeTables() throws IOException {
    write("l.csv", "id,amount", "1,2");
    write("r.csv", "id,name", "1,Ada");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--on id --tipe left                  | --type",
        "--on id --type outr                  | left",
        "--on amont=id                        | amount",
        "--on id --select nmae                | name",
        "--type left                          | --on",
        "--on id -o @out.xlsb                 | .jsonl",
        "--on id -o @out.csv --format avro    | --format",
        "--on id --reducers 0                 | --reducers",
        "--on id --strategy merge             | --bucket-by",
        "--on id --tolerance 1h               | --as-of",
        "--on id --indicator name             | name",
        "--on id --left-schema @missing.avsc  | missing.avsc",
        "--on id -o @a.csv --rejects @a.csv   | a.csv"
      })
  void aWrongCallNamesTheWayOutAndWritesNothing(String options, String word) throws IOException {
    run(JOIN + options).fails(2, word);

    assertThat(list("")).containsExactly("l.csv", "r.csv");
  }

  @Test
  void aMissingTableIsNamed() {
    run("join @l.csv @nothing.csv --on id").fails(2, "nothing.csv");
  }

  @Test
  void explainPrintsThePlanAndRunsNothing() {
    assertThat(run(JOIN + "--on id --explain -o @out").output())
        .contains("broadcast", "amount", "name");
    assertThat(path("out")).doesNotExist();
  }

  @Test
  void theSummaryGoesToStderrUnlessQuiet() {
    assertThat(run(JOIN + "--on id").prints("id,amount,name", "1,2,Ada").err()).contains("matched");
    assertThat(run(JOIN + "--on id --quiet").prints("id,amount,name", "1,2,Ada").err()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"join", "convert", "inspect", "run", "example"})
  void helpEndsWithExamples(String command) {
    assertThat(run(command + " --help").output())
        .containsSubsequence("Usage", "Example", "avrojoin " + command);
  }
}
