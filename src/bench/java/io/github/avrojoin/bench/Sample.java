package io.github.avrojoin.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * One checked run of a measurement.
 *
 * @param report the product's {@code _report.json}, or a missing node
 */
record Sample(double seconds, long peakBytes, long outputBytes, JsonNode report) {
  /**
   * The median time and the highest peak. Of an even number of runs, the middle two are averaged.
   */
  static Sample summarize(List<Sample> runs) {
    List<Sample> sorted =
        runs.stream().sorted(Comparator.comparingDouble(Sample::seconds)).toList();
    Sample lower = sorted.get((sorted.size() - 1) / 2);
    Sample upper = sorted.get(sorted.size() / 2);
    long peak = runs.stream().mapToLong(Sample::peakBytes).max().orElseThrow();
    return new Sample((lower.seconds + upper.seconds) / 2, peak, lower.outputBytes, lower.report);
  }

  String timeAndMemory() {
    return String.format(Locale.ROOT, "%.2f s, %d MiB", seconds, peakBytes >> 20);
  }
}
