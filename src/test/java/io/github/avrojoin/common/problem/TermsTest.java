package io.github.avrojoin.common.problem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.common.option.Option;
import io.github.avrojoin.common.option.OptionTable;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class TermsTest extends Sandbox {
  @Test
  void eachCallerHearsItsOwnNamesAndValuesStayAsTheyAre() {
    Message message =
        Message.of(
            "{} needs --strategy merge or {}, -o and --left-where.",
            "--strict",
            Message.option("no-header", "left"));
    assertThat(message.in(Terms.FLAGS))
        .isEqualTo(
            "--strict needs --strategy merge or --no-header (or --left-no-header), -o and"
                + " --left-where.");
    assertThat(message.in(Terms.METHODS))
        .isEqualTo(
            "--strict needs JoinStep.withStrategy(MERGE) or Table.withoutHeader, Output.to and the"
                + " left Table.withWhere.");
  }

  @Test
  void everyOptionNamesAMethodOfTheApi() {
    OptionTable.BY_CLASS.forEach(
        owner ->
            assertThat(owner.getKey().getMethods())
                .extracting(Method::getName)
                .containsAll(owner.getValue().stream().map(Option::method).toList()));
  }

  @Test
  void everyFlagInTheEnginesMessagesIsAnOption() throws IOException {
    Pattern flag =
        Pattern.compile(
            "(?<![\\w-])--[a-z][a-z-]*[a-z](?![\\w\\[])|(?<=option\\(\")[a-z-]+(?=\"\\))");
    Set<String> flags = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file :
          files.filter(each -> each.toString().matches("(?!.*/(cli|option)/).*\\.java")).toList()) {
        flag.matcher(Files.readString(file))
            .results()
            .forEach(found -> flags.add(found.group().replaceFirst("^--", "")));
      }
    }
    assertThat(flags)
        .contains("delimiter", "overwrite")
        .allSatisfy(
            name -> assertThat(Message.option(name).in(Terms.METHODS)).doesNotContain("--"));
  }

  @Test
  void faultsHintsAndRejectsOfTheApiNameMethods() throws IOException {
    Configuration conf = new Configuration();
    conf.set("avrojoin.tmp.dir", scratch.toString());
    AvroJoin api = AvroJoin.using(conf);
    Table left = Table.at(write("l.csv", "id,x", "a ,1", "id,x", "b,2,3", "c,4").toString());
    Join join =
        Join.from(left)
            .join(JoinStep.of(Table.at(write("r.csv", "id,y", "a,1").toString())).on("id"));
    Output output = Output.to(path("out.csv").toString());
    assertThatThrownBy(() -> api.join(join, output))
        .hasMessageContaining("add Output.withRejects")
        .hasMessageNotContaining("--");

    Report report = api.join(join, output.withRejects(path("bad.csv").toString()));
    assertThat(report.joins().get(0).hints())
        .singleElement()
        .asString()
        .startsWith("JoinStep.withTrimKeys would");
    assertThat(report.warnings()).isEmpty();
    assertThat(read("bad.csv")).contains("Table.withDelimiter");
    assertThatThrownBy(() -> api.join(join, output))
        .hasMessageEndingWith("Add Output.withOverwrite to replace it.");
  }
}
