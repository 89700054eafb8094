package io.github.avrojoin.writing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The report in an output folder travels with the data, so it has no value that the data lacks. */
class FolderReportTest extends Sandbox {
  @BeforeEach
  void writeTables() throws IOException {
    write("l.csv", "email,x", "ann@secret,1\n".repeat(50) + "Bob@secret,2", "cy@secret,3");
    write("r.csv", "email,y", "ann@secret,4", "ann@secret,5", "bob@secret,6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--strategy broadcast", "--reducers 3 --skew on"})
  void aJoinLeavesCountsAndNoKey(String plan) throws IOException {
    run("join @l.csv @r.csv --on email --drop email --left-where email!=cy@secret -o @out --report"
            + " @r.json "
            + plan)
        .succeeds();
    assertThat(read("out/_report.json")).doesNotContain("secret");
    JsonNode counts = json("out/_report.json");
    JsonNode whole = json("r.json");
    assertThat(counts.at("/left").toString())
        .endsWith(
            "\"rows\":52,\"matched\":50,\"unmatched\":1,\"null_keys\":0,\"rejected\":0,\"filtered\":1,\"superseded\":0,\"unnested\":0,\"repeated_keys\":[],\"unmatched_keys\":[]}");
    assertThat(counts.get("hints")).hasSize(2).hasSameSizeAs(whole.get("hints"));
    assertThat(counts.get("values_withheld").asBoolean()).isTrue();
    assertThat(whole.get("values_withheld").asBoolean()).isFalse();
    assertThat(whole.at("/left/unmatched_keys/0").asText()).isEqualTo("Bob@secret");
    assertThat(whole.at("/left/repeated_keys/0/key").asText()).isEqualTo("ann@secret");
  }

  @Test
  void aDiffLeavesCountsAndNoSample() throws IOException {
    write("l.csv", "id,v", "secret1,secret2");
    write("r.csv", "id,v", "secret1,secret3");
    run("diff @l.csv @r.csv --on id -o @out --report @r.json");
    assertThat(read("out/_report.json")).doesNotContain("secret");
    assertThat(json("out/_report.json").at("/diff/columns/v").asInt()).isEqualTo(1);
    assertThat(json("r.json").at("/diff/samples/0/new").asText()).isEqualTo("secret3");
  }
}
