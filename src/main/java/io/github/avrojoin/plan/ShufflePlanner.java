package io.github.avrojoin.plan;

import io.github.avrojoin.job.Capacity;
import io.github.avrojoin.key.BloomFilter;
import io.github.avrojoin.key.Key;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Toggle;
import io.github.avrojoin.words.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses the reducers, buckets, hot keys and Bloom filter of a repartition. */
public final class ShufflePlanner {
  /** A bucket's index should stay within a processor's cache. */
  private static final long BUCKET_BYTES = 2 << 20;

  private static final int MOST_BUCKETS = 2048;
  private static final int MOST_HOT_KEYS = 100;

  /** Fewer sightings may be the luck of the sample, or one key's run in a sorted file. */
  private static final int LEAST_SIGHTINGS = 50;

  private static final long WORTH_TUNING_BYTES = 16 << 20;

  private final JoinStep step;
  private final Capacity capacity;
  private final Estimate built;
  private final Estimate streamed;
  private final JoinRules rules;
  private final List<Message> reasons;

  public ShufflePlanner(
      JoinStep step,
      JoinRules rules,
      Capacity capacity,
      Estimate built,
      Estimate streamed,
      List<Message> reasons) {
    this.step = step;
    this.rules = rules;
    this.capacity = capacity;
    this.built = built;
    this.streamed = streamed;
    this.reasons = reasons;
  }

  public StepPlan.Shuffling plan() {
    if (step.keyOrder()) {
      reasons.add(Message.plain("1 reducer takes the rows one by one, to write them in key order"));
      return new StepPlan.Shuffling(1, 1, List.of(), 0, false, true);
    }
    long bytes = built.bytes() + streamed.bytes();
    int reducers =
        step.reducers()
            .orElse(Math.max(step.skew() == Toggle.ON ? 2 : 1, capacity.reducersFor(bytes)));
    long wanted =
        Math.min(
            MOST_BUCKETS,
            built.heapBytes() / Math.min(BUCKET_BYTES, capacity.taskBudget() / 2 + 1));
    int buckets = (int) (wanted / reducers + 1) * reducers;
    reasons.add(
        Message.plain(
            Words.count(reducers, "reducer")
                + (step.reducers().isPresent() ? ", as asked," : " for " + Words.size(bytes) + ",")
                + " joining "
                + Words.count(buckets, "hash bucket")));
    int bloomBytes =
        wantsBloom()
            ? (int)
                Math.max(
                    4096,
                    Math.min(
                        capacity.mapHeap() / 16,
                        Math.min(64 << 20, built.rows() * BloomFilter.BITS_PER_KEY / 8)))
            : 0;
    return new StepPlan.Shuffling(
        reducers,
        buckets,
        hotKeys(reducers),
        bloomBytes,
        step.bloom() == Toggle.AUTO && !built.exact(),
        false);
  }

  private boolean wantsBloom() {
    if (step.bloom() != Toggle.AUTO) {
      reasons.add(Message.plain("bloom " + Words.of(step.bloom()) + ", as asked"));
      return step.bloom() == Toggle.ON;
    }
    if (streamed.bytes() < WORTH_TUNING_BYTES || streamed.sampledRows() == 0) {
      reasons.add(
          Message.plain(
              "bloom off: the larger side is "
                  + (streamed.sampledRows() == 0
                      ? "not sampled"
                      : "too small for a filter to pay")));
      return false;
    }
    if (built.exact()) {
      double matching = streamed.share(built.keys()::containsKey);
      reasons.add(
          Message.plain(
              "bloom "
                  + (matching < 0.5 ? "on: " : "off: ")
                  + Words.percent(matching)
                  + " of the larger side's sample has a partner"));
      return matching < 0.5;
    }
    double cost = built.storedBytes() / (double) streamed.storedBytes();
    reasons.add(
        Message.plain(
            "bloom "
                + (cost <= 0.1 ? "on trial" : "off")
                + ": a filter means reading "
                + Words.percent(cost)
                + " more"
                + (cost <= 0.1
                    ? ", and is used if it stops over half of the sample"
                    : ", over the 10% that a trial may cost")));
    return cost <= 0.1;
  }

  private List<Key> hotKeys(int reducers) {
    boolean forced = step.skew() == Toggle.ON;
    Optional<String> obstacle = rules.condition().obstacleToSpreading();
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
    double least = Math.max(forced ? 2 : LEAST_SIGHTINGS, 0.2 * streamed.sampledRows() / reducers);
    List<Key> hot =
        streamed.keys().entrySet().stream()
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
                ? "skew: no key is hot among " + Words.count(streamed.sampledRows(), "sampled row")
                : "skew on: "
                    + Words.count(hot.size(), "hot key")
                    + " with "
                    + Words.percent(streamed.share(hot::contains))
                    + " of the sample, led by "
                    + Words.quote(rules.describe(hot.get(0).span()))
                    + ", spread over all reducers"));
    return hot;
  }

  /**
   * Every reducer gets a copy of the key's partners. That pays if the key makes more rows than the
   * copies are.
   */
  private boolean isWorthCopying(Key key, int sightings, int reducers) {
    double rows = sightings * (double) streamed.rows() / streamed.sampledRows();
    double partners =
        built.keys().getOrDefault(key, 0)
            * (double) built.rows()
            / Math.max(1, built.sampledRows());
    return rules.emitsPairs() || partners * reducers < rows;
  }
}
