package io.github.avrojoin.process;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Run;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged jars, started in a folder outside the checkout. */
class JarsIT extends Processes {
  @Test
  void theStandaloneJarPrintsUtf8InAnyLocaleAndNoLog() throws Exception {
    Run run = exec(inShell("LC_ALL=C exec \"$@\"", standalone("example orders --quiet")));

    assertThat(run).isEqualTo(new Run(0, run("example orders").output(), ""));
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"core-default.xml", "mapred-default.xml", "yarn-default.xml"})
  void theStandaloneJarKeepsEveryDefaultOfHadoop(String file) throws Exception {
    Configuration stock = new Configuration(false);
    URL hadoop = Configuration.class.getProtectionDomain().getCodeSource().getLocation();
    stock.addResource(URI.create("jar:" + hadoop + "!/" + file).toURL());
    Configuration shortened = new Configuration(false);
    shortened.addResource(URI.create("jar:" + Path.of(STANDALONE).toUri() + "!/" + file).toURL());

    assertThat(shortened).isNotEmpty().containsExactlyInAnyOrderElementsOf(stock);
  }

  @Test
  void theRelocatedJarRunsThroughHadoopsLauncher() throws Exception {
    String hadoop =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(
                jar ->
                    Path.of(jar)
                        .getFileName()
                        .toString()
                        .matches("(hadoop-client|slf4j|reload4j|commons-logging).*"))
            .collect(joining(File.pathSeparator));

    exec(java(
            "convert " + PROJECT.resolve("data/recipes/shop.sqlite") + " --agg n=count(*)",
            "-cp",
            hadoop,
            "org.apache.hadoop.util.RunJar",
            PROJECT.resolve("target/avrojoin.jar").toString()))
        .prints("n", "4");
    exec(java(
            "example students -o out",
            "-cp",
            hadoop,
            "org.apache.hadoop.util.RunJar",
            PROJECT.resolve("target/avrojoin.jar").toString()))
        .succeeds();

    assertThat(read("out/text/part-r-00000")).isEqualTo(run("example students").output());
  }

  @Test
  void aJoinOfFilesLoadsNoDatabaseDriverAndNoLakeLibrary() throws Exception {
    write("a.csv", "id", "1");
    exec(java("join a.csv a.csv --on id", "-Xlog:class+load:file=classes.log", "-jar", STANDALONE))
        .prints("id", "1");
    assertThat(read("classes.log"))
        .contains("TableOpener")
        .doesNotContain(
            "org.postgresql",
            "org.mariadb",
            "org.sqlite",
            "io.delta",
            "org.apache.iceberg",
            "org.apache.hc");
  }

  @Test
  void stdinAndANamedPipeAreTables() throws Exception {
    assumeInstalled("mkfifo");
    String script = "mkfifo pipe; printf 'id,y\\n1,b\\n' >pipe & printf 'id,x\\n1,a\\n' | \"$@\"";

    exec(inShell(script, standalone("join - pipe --on id"))).prints("id,x,y", "1,a,b");
  }

  @Test
  void avroToolsReadsBothExamples() throws Exception {
    run("example orders -o @orders").succeeds();
    run("example students -o @students").succeeds();

    assertThat(avroTools("orders/avro/part-r-00000.avro"))
        .containsExactly(
            "{'id':2,'productId':1,'name':{'string':'小米'},'num':2}",
            "{'id':12,'productId':2,'name':{'string':'华为'},'num':9}",
            "{'id':1,'productId':3,'name':{'string':'一加'},'num':4}",
            "{'id':1,'productId':3,'name':{'string':'一加'},'num':4}",
            "{'id':21,'productId':4,'name':{'string':'荣耀'},'num':4}");
    assertThat(avroTools("students/avro/part-r-00000.avro"))
        .containsExactly(
            "{'id':'s002','student':{'Student':{'id':'s002','name':'Tom','gender':'boy','age':11}},'grade':{'Grade':{'courseId':'c002','studentId':'s002','score':96}}}",
            "{'id':'s003','student':{'Student':{'id':'s003','name':'Alice','gender':'girl','age':12}},'grade':{'Grade':{'courseId':'c001','studentId':'s003','score':84}}}");
  }

  private List<String> avroTools(String file) throws IOException, InterruptedException {
    String json =
        exec(inShell(
                "exec \"$@\"",
                List.of(PROJECT.resolve("tools/avro-tools").toString(), "tojson", file)))
            .output();
    return json.replace('"', '\'').replace("io.github.avrojoin.example.avro.", "").lines().toList();
  }
}
