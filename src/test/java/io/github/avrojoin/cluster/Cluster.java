package io.github.avrojoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A real HDFS and YARN from {@code tools/cluster}, apart from any that the developer has started.
 */
final class Cluster {
  private static final Path ROOT = Path.of("").toAbsolutePath();
  private static final Pattern TRACKING =
      Pattern.compile("Tracking .* at http://localhost:\\d+/proxy/application_(\\d+_\\d+)/");

  private final Path scratch;
  final Path folder = ROOT.resolve("target-cluster/tests");
  private final Thread stopper = new Thread(this::stopOnExit);

  /** Commands run in {@code scratch}. */
  Cluster(Path scratch) {
    this.scratch = scratch;
  }

  void start(String options) throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(stopper);
    // A test run that was killed outright has left its cluster behind.
    tool("stop").succeeds();
    tool("start --hadoop " + System.getProperty("cluster.hadoop", "3.4.3") + " " + options)
        .succeeds();
  }

  void stop() throws IOException, InterruptedException {
    tool("stop").succeeds();
    Runtime.getRuntime().removeShutdownHook(stopper);
  }

  private void stopOnExit() {
    try {
      tool("stop").process().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Here and below, arguments are separated by spaces. */
  Launched tool(String arguments) throws IOException {
    return launch(arguments, ROOT.resolve("tools/cluster").toString());
  }

  Launched avrojoin(String arguments) throws IOException {
    return tool("hadoop jar " + ROOT.resolve("target/avrojoin.jar") + " " + arguments);
  }

  /** The same command with no cluster: its paths are in {@code scratch}, not in the HDFS home. */
  Launched embedded(String arguments) throws IOException {
    return launch(
        arguments,
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-jar",
        ROOT.resolve("target/avrojoin-standalone.jar").toString());
  }

  /** The standalone jar with the cluster's settings, but no YARN. */
  Launched embeddedOnHdfs(String arguments) throws IOException {
    return tool(
        ("exec %s/bin/java -XX:TieredStopAtLevel=1 -Djava.security.krb5.conf=%2$s/conf/krb5.conf"
                + " -jar %3$s/target/avrojoin-standalone.jar -conf %2$s/conf/core-site.xml -D"
                + " mapreduce.framework.name=local %4$s")
            .formatted(System.getProperty("java.home"), folder, ROOT, arguments));
  }

  /** Whether any log of a daemon or a container below a folder of the logs has this text. */
  boolean hasLogged(String below, String text) throws IOException, InterruptedException {
    return new ProcessBuilder(
                "grep", "-rqsF", text, folder.resolve("logs").resolve(below).toString())
            .start()
            .waitFor()
        == 0;
  }

  /** Waits for a run to start its first job, and gives its id. */
  static String firstJob(Launched run) throws Exception {
    await("the job", () -> !jobIds(run).isEmpty() || !run.process().isAlive());
    assertThat(jobIds(run)).as("jobs; stderr: %s", run.err()).hasSize(1);
    return jobIds(run).get(0);
  }

  /** Waits until {@link FaultyHdfs} has stopped an attempt of a job, and gives its node. */
  String hangingNode(String id) throws Exception {
    String marks = "hadoop fs -ls -C /tmp/hanging-job_" + id;
    await("its task", () -> tool(marks).process().waitFor() == 0);
    return Path.of(tool(marks).succeeds().out().get(0)).getFileName().toString();
  }

  Launched avroTools(String arguments) throws IOException {
    return launch(arguments, ROOT.resolve("tools/avro-tools").toString());
  }

  /** Copies a folder of HDFS, hidden files and all, and gives the copy. */
  Path download(String name) throws IOException, InterruptedException {
    Path copy = Files.createTempDirectory(scratch, "hdfs").resolve("copy");
    tool("hadoop fs -get " + name + " " + copy).succeeds();
    return copy;
  }

  /** The ids of the jobs whose tracking URLs a run has printed. */
  static List<String> jobIds(Launched run) throws IOException {
    return run.err().stream()
        .map(TRACKING::matcher)
        .filter(Matcher::find)
        .map(found -> found.group(1))
        .toList();
  }

  /** What Hadoop recorded of each job of a run that has ended. */
  List<JobHistory> jobs(Launched run) throws Exception {
    Path history = download("/history/root");
    List<JobHistory> jobs = new ArrayList<>();
    for (String id : jobIds(run)) {
      jobs.add(JobHistory.read(history, id));
    }
    return jobs;
  }

  /** The log of a job's application master. A job that was killed may have left no history. */
  String masterLog(String id) throws IOException {
    return Files.readString(
        folder.resolve(
            "logs/containers/application_" + id + "/container_" + id + "_01_000001/syslog"));
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + Duration.ofMinutes(3).toNanos();
    while (!condition.call()) {
      assertThat(deadline - System.nanoTime()).as("time left for " + what).isPositive();
      Thread.sleep(200);
    }
  }

  Launched launch(String arguments, String... program) throws IOException {
    List<String> command = new ArrayList<>(List.of(program));
    command.addAll(List.of(arguments.strip().split(" +", -1)));
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder.environment().put("CLUSTER_DIR", folder.toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return Launched.start(builder, scratch);
  }
}
