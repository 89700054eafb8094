package io.github.avrojoin.planner.physical;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.BloomFilter;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Toggle;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the reducers, hash partitions, hot keys and Bloom filter of a repartition. */
final class ShufflePlanner {
  /** A hash partition's index should stay within a processor's cache. */
  private static final long PARTITION_BYTES = 2 << 20;

  private static final int MOST_PARTITIONS = 2048;
  private static final int MOST_HOT_KEYS = 100;

  /** Fewer sightings may be the luck of the sample, or one key's run in a sorted file. */
  private static final int LEAST_SIGHTINGS = 50;

  private static final long WORTH_TUNING_BYTES = 16 << 20;

  private final JoinStep step;
  private final Capacity capacity;
  private final Estimate build;
  private final Estimate probe;
  private final JoinSpec spec;
  private final List<Message> reasons;

  ShufflePlanner(
      JoinStep step,
      JoinSpec spec,
      Capacity capacity,
      Estimate build,
      Estimate probe,
      List<Message> reasons) {
    this.step = step;
    this.spec = spec;
    this.capacity = capacity;
    this.build = build;
    this.probe = probe;
    this.reasons = reasons;
  }

  StepPlan.Shuffling plan() {
    if (step.keyOrder()) {
      reasons.add(Message.plain("1 reducer takes the rows one by one, to write them in key order"));
      return new StepPlan.Shuffling(1, 1, List.of(), 0, false, true);
    }
    long bytes = build.bytes() + probe.bytes();
    int reducers =
        step.reducers()
            .orElse(Math.max(step.skew() == Toggle.ON ? 2 : 1, capacity.reducersFor(bytes)));
    long wanted =
        Math.min(
            MOST_PARTITIONS,
            build.heapBytes() / Math.min(PARTITION_BYTES, capacity.taskBudget() / 2 + 1));
    int partitions = (int) (wanted / reducers + 1) * reducers;
    reasons.add(
        Message.plain(
            Display.count(reducers, "reducer")
                + (step.reducers().isPresent()
                    ? ", as asked,"
                    : " for " + Display.size(bytes) + ",")
                + " joining "
                + Display.count(partitions, "hash partition")));
    int bloomBytes =
        wantsBloom()
            ? (int)
                Math.max(
                    4096,
                    Math.min(
                        capacity.mapHeap() / 16,
                        Math.min(64 << 20, build.rows() * BloomFilter.BITS_PER_KEY / 8)))
            : 0;
    return new StepPlan.Shuffling(
        reducers,
        partitions,
        hotKeys(reducers),
        bloomBytes,
        step.bloom() == Toggle.AUTO && !build.exact(),
        false);
  }

  private boolean wantsBloom() {
    Optional<String> obstacle = spec.condition().obstacleToFiltering();
    if (obstacle.isPresent()) {
      reasons.add(Message.plain("bloom off: " + obstacle.get()));
      return false;
    }
    if (step.bloom() != Toggle.AUTO) {
      reasons.add(Message.plain("bloom " + Display.of(step.bloom()) + ", as asked"));
      return step.bloom() == Toggle.ON;
    }
    if (probe.bytes() < WORTH_TUNING_BYTES || probe.sampledRows() == 0) {
      reasons.add(
          Message.plain(
              "bloom off: the larger side is "
                  + (probe.sampledRows() == 0 ? "not sampled" : "too small for a filter to pay")));
      return false;
    }
    if (build.exact()) {
      double matching = probe.share(build.keys()::containsKey);
      reasons.add(
          Message.plain(
              "bloom "
                  + (matching < 0.5 ? "on: " : "off: ")
                  + Display.percent(matching)
                  + " of the larger side's sample has a partner"));
      return matching < 0.5;
    }
    double cost = build.storedBytes() / (double) probe.storedBytes();
    reasons.add(
        Message.plain(
            "bloom "
                + (cost <= 0.1 ? "on trial" : "off")
                + ": a filter means reading "
                + Display.percent(cost)
                + " more"
                + (cost <= 0.1
                    ? ", and is used if it stops over half of the sample"
                    : ", over the 10% that a trial may cost")));
    return cost <= 0.1;
  }

  private List<Key> hotKeys(int reducers) {
    boolean forced = step.skew() == Toggle.ON;
    Optional<String> obstacle = spec.condition().obstacleToSpreading();
    if (step.skew() == Toggle.OFF || obstacle.isPresent() || reducers == 1) {
      reasons.add(
          Message.plain(
              "skew off"
                  + (step.skew() == Toggle.OFF
                      ? ", as asked"
                      : reducers == 1 ? ": there is one reducer" : ": " + obstacle.orElseThrow())));
      return List.of();
    }
    // A key is hot if it alone would add a fifth to a reducer's load.
    double least = Math.max(forced ? 2 : LEAST_SIGHTINGS, 0.2 * probe.sampledRows() / reducers);
    List<Key> hot =
        probe.keys().entrySet().stream()
            .filter(
                entry ->
                    entry.getValue() >= least
                        && (forced || isWorthCopying(entry.getKey(), entry.getValue(), reducers)))
            .sorted(
                Map.Entry.<Key, Integer>comparingByValue()
                    .reversed()
                    .thenComparing(Map.Entry.comparingByKey()))
            .limit(MOST_HOT_KEYS)
            .map(Map.Entry::getKey)
            .toList();
    reasons.add(
        Message.plain(
            hot.isEmpty()
                ? "skew: no key is hot among " + Display.count(probe.sampledRows(), "sampled row")
                : "skew on: "
                    + Display.count(hot.size(), "hot key")
                    + " with "
                    + Display.percent(probe.share(hot::contains))
                    + " of the sample, spread over all reducers"));
    return hot;
  }

  /**
   * Every reducer gets a copy of the key's partners. That pays if the key makes more rows than the
   * copies are.
   */
  private boolean isWorthCopying(Key key, int sightings, int reducers) {
    double rows = sightings * (double) probe.rows() / probe.sampledRows();
    double partners =
        build.keys().getOrDefault(key, 0)
            * (double) build.rows()
            / Math.max(1, build.sampledRows());
    return spec.emitsPairs() || partners * reducers < rows;
  }
}
