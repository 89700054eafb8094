package io.github.avrojoin.bench;

import static io.github.avrojoin.bench.data.DataSets.label;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleBiFunction;

/**
 * What a row must reach.
 *
 * @param ratio of the product's sample and the peer's; NaN if the figures are missing
 */
record Goal(String text, ToDoubleBiFunction<Sample, Sample> ratio, DoublePredicate isMet) {
  /** Has no ratio: correct output is all that it asks. */
  static Goal finishes() {
    return new Goal("finishes", (product, peer) -> Double.NaN, ratio -> true);
  }

  static Goal timesAsFast(double least) {
    return new Goal(
        "≥ " + label(least) + "× as fast",
        (product, peer) -> peer.seconds() / product.seconds(),
        ratio -> ratio >= least);
  }

  static Goal timeAtMost(double most) {
    return new Goal(
        "≤ " + label(most) + "× the time",
        (product, peer) -> product.seconds() / peer.seconds(),
        ratio -> ratio <= most);
  }

  static Goal shuffleCut(double least) {
    return new Goal(
        "≥ " + label(least) + "× fewer bytes shuffled",
        (product, peer) -> shuffledBytes(peer) / shuffledBytes(product),
        ratio -> ratio >= least);
  }

  static Goal busiestReducer(int reducers, double most) {
    return new Goal(
        "busiest reducer ≤ " + label(most) + "× the mean",
        (product, peer) -> busiestShare(product) * reducers,
        ratio -> ratio <= most);
  }

  private static double shuffledBytes(Sample sample) {
    double bytes = sample.report().at("/shuffle/bytes").asDouble();
    return bytes > 0 ? bytes : Double.NaN;
  }

  private static double busiestShare(Sample sample) {
    double busiest = 0;
    double total = 0;
    for (JsonNode rows : sample.report().at("/shuffle/reducer_rows")) {
      busiest = Math.max(busiest, rows.asDouble());
      total += rows.asDouble();
    }
    return busiest / total;
  }
}
