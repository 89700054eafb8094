package io.github.avrojoin.writing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HintsTest extends Sandbox {
  @ParameterizedTest
  @CsvSource({
    "'a ',a,--trim-keys",
    "Ab,aB,--ignore-case",
    "007,7,--numeric-keys",
    "7.0,7,--numeric-keys",
    "caf\u00e9,cafe\u0301,--normalize-keys"
  })
  void aNearMissNamesTheOptionThatMendsIt(String left, String right, String option)
      throws IOException {
    write("l.csv", "id,x", left + ",1", "same,2");
    write("r.csv", "id,y", right + ",3", "same,4");

    for (String strategy : List.of("broadcast", "repartition")) {
      assertThat(hints("--strategy " + strategy)).singleElement().asString().contains(option);
    }
    assertThat(hints(option)).isEmpty();
  }

  @Test
  void keysThatAreSimplyAbsentGetNoHint() throws IOException {
    write("l.csv", "id,x", "a,1", "b,2");
    write("r.csv", "id,y", "a,3", "c,4");

    assertThat(hints("")).isEmpty();
    assertThat(json("report.json").at("/left/unmatched_keys").toString()).isEqualTo("[\"b\"]");
  }

  @Test
  void aWordForNullNamesItsOption() throws IOException {
    write("l.csv", "id,x", "a,1", "NULL,2", "NULL,3");
    write("r.csv", "id,y", "a,3");

    assertThat(hints("")).singleElement().asString().contains("NULL", "null");
  }

  @Test
  void keysRepeatedOnBothSidesAreWarnedOfAndListed() throws IOException {
    write("l.csv", "id,x", "a,1", "a,2", "a,3");
    write("r.csv", "id,y", "a,4", "a,5");

    assertThat(hints("")).singleElement().asString().contains("\"a\"");
    assertThat(json("report.json").at("/left/repeated_keys").toString())
        .isEqualTo("[{\"key\":\"a\",\"rows\":3,\"exact\":true}]");
  }

  @Test
  void textThatIsNotOfTheOtherSidesTypeNamesItsOption() throws IOException {
    write("l.csv", "id,x", "2024-W10-1,1");
    write("r.csv", "id,y", "2024-03-04,2");
    assertThat(hints("--right-types id=date"))
        .singleElement()
        .asString()
        .contains("2024-W10-1", "--date-format");
  }

  private List<String> hints(String options) throws IOException {
    run("join @l.csv @r.csv --on id --report @report.json --overwrite " + options).succeeds();
    List<String> hints = new ArrayList<>();
    json("report.json").required("hints").forEach(hint -> hints.add(hint.asText()));
    return hints;
  }
}
