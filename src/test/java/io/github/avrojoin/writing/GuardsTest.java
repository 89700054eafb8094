package io.github.avrojoin.writing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardsTest extends Sandbox {
  private static final String JOIN = "join @l.csv @r.csv --on id=ref -o @out.csv --overwrite ";

  @BeforeEach
  void writeTables() throws IOException {
    write("l.csv", "id,x", "1,a", "2,b", "3,c", "4,d");
    write("r.csv", "ref,y", "1,p", "2,q", "3,r");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--expect-rows 3..3",
        "--expect-rows 1..",
        "--expect-rows ..3",
        "--expect-matched left:75%",
        "--expect-matched left:100% --left-where id<4",
        "--strict"
      })
  void aGuardThatHoldsLetsTheOutputThrough(String guard) throws IOException {
    run(JOIN + guard).succeeds();
    assertFile("out.csv", "id,x,ref,y", "1,a,1,p", "2,b,2,q", "3,c,3,r");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--expect-rows 4..",
        "--expect-rows ..2",
        "--expect-matched both:75.01%",
        "--expect-matched right:0% --expect-matched left:80%",
        "--strict --left-where id>9"
      })
  void aBrokenGuardWithholdsTheOutputAndLeavesTheReport(String guard) throws IOException {
    run(JOIN + "--report @r.json " + guard).fails(3, guard.split(" ", -1)[0]);
    assertThat(path("out.csv")).doesNotExist();
    assertThat(json("r.json").get("broken_expectations")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--expect-rows 5..2",
        "--expect-rows ..",
        "--expect-rows 1.. --expect-rows ..1",
        "--expect-matched left:101%",
        "--expect-matched left:0.9"
      })
  void aGuardThatMakesNoSenseIsRefused(String guard) {
    run(JOIN + guard).fails(2, guard.split(" ", -1)[0]);
  }

  @Test
  void theReportHasTheWarningsAndTheRequest() throws IOException {
    run(JOIN + "--left-where id>9 --quiet --report @r.json").warns("l.csv has no rows where id>9");
    assertThat(json("r.json").get("warnings")).hasSize(1);
    assertThat(
            json("r.json").get("request").toString().replace(folder + "/", "").replace('"', '\''))
        .matches(
            "\\{'command':'join','version':'[^']+',"
                + Pattern.quote(
                    "'tables':[{'paths':['l.csv'],'format':'text','conditions':['id>9']},"
                        + "{'paths':['r.csv'],'format':'text','conditions':[]}],'keys':[['id=ref']],'output':'out.csv'}"));
    run(JOIN + "--left-where id>9 --report @r.html").succeeds();
    assertThat(read("r.html")).contains("id=ref", "out.csv", "has no rows where id&gt;9");
  }
}
