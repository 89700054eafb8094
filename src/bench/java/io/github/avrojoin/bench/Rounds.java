package io.github.avrojoin.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.github.avrojoin.bench.data.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes measurements in turn, round after round, so that a slow spell of the machine hits all. */
final class Rounds {
  private final Map<String, List<Sample>> samples = new HashMap<>();
  private final Set<String> failed = new HashSet<>();

  private final double repeatUnder;

  Rounds(double repeatUnder) {
    this.repeatUnder = repeatUnder;
  }

  private interface Attempt {
    void run() throws IOException;
  }

  void prepare(List<Measurement> measurements) {
    for (Measurement measurement : measurements) {
      attempt(measurement, measurement::makeInputs);
    }
  }

  void run(List<Measurement> measurements, int round, int rounds) {
    if (round == 1 && measurements.stream().anyMatch(each -> each.engine() == Engine.PRODUCT)) {
      buildProduct();
    }
    String progress = "[" + round + "/" + rounds + "] ";
    for (Measurement measurement : measurements) {
      if (!failed(measurement) && (round == 1 || isRepeated(measurement))) {
        attempt(measurement, () -> print(progress + measurement.name(), take(measurement)));
      }
    }
  }

  private boolean isRepeated(Measurement measurement) {
    return measurement.repeated() && samples.get(measurement.name()).get(0).seconds() < repeatUnder;
  }

  boolean anyFailed() {
    return !failed.isEmpty();
  }

  boolean failed(Measurement measurement) {
    return failed.contains(measurement.name());
  }

  /** Empty if the measurement failed in any round, or was left out. */
  Optional<Sample> summary(Measurement measurement) {
    return failed(measurement)
        ? Optional.empty()
        : Optional.ofNullable(samples.get(measurement.name())).map(Sample::summarize);
  }

  /** The launcher builds what is stale on its first call, which must not be a timed one. */
  private static void buildProduct() {
    try {
      Child.run(Product.launcher(Peers.HEAP).with("--version"), "first-call");
    } catch (IOException e) {
      System.err.println("The untimed first call of avrojoin failed: " + e.getMessage());
    }
  }

  private void attempt(Measurement measurement, Attempt attempt) {
    try {
      attempt.run();
    } catch (IOException | RuntimeException e) {
      failed.add(measurement.name());
      System.err.println("FAILED " + measurement.name() + ": " + e);
    }
  }

  private Sample take(Measurement measurement) throws IOException {
    List<Sample> earlier = samples.computeIfAbsent(measurement.name(), name -> new ArrayList<>());
    Folders.delete(Layout.SCRATCH);
    Files.createDirectories(Layout.SCRATCH);
    try {
      Child child = Child.run(measurement.command(), measurement.name());
      measurement.check().verify(Layout.OUTPUT, child.stdout());
      long outputBytes =
          Folders.bytes(Files.exists(Layout.OUTPUT) ? Layout.OUTPUT : Layout.SCRATCH);
      var sample = new Sample(child.seconds(), child.peakBytes(), outputBytes, report());
      earlier.add(sample);
      return sample;
    } finally {
      Folders.delete(Layout.SCRATCH);
    }
  }

  private static JsonNode report() throws IOException {
    Path file = Layout.OUTPUT.resolve("_report.json");
    return Files.exists(file)
        ? new ObjectMapper().readTree(file.toFile())
        : MissingNode.getInstance();
  }

  private static void print(String title, Sample sample) {
    String strategy = sample.report().at("/plan/strategy").asText();
    System.err.printf(
        "%-62s %s, wrote %d MiB%s%n",
        title,
        sample.timeAndMemory(),
        sample.outputBytes() >> 20,
        strategy.isEmpty() ? "" : " by " + strategy);
  }
}
