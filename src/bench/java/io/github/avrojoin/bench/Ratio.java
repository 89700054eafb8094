package io.github.avrojoin.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.function.ToDoubleBiFunction;

/**
 * How a row compares the product's sample with the peer's.
 *
 * @param unit the words that follow the number
 * @param value NaN if the figures are missing
 */
record Ratio(String unit, ToDoubleBiFunction<Sample, Sample> value) {
  static final Ratio NONE = new Ratio("", (product, peer) -> Double.NaN);
  static final Ratio SPEED =
      new Ratio("as fast", (product, peer) -> peer.seconds() / product.seconds());
  static final Ratio TIME =
      new Ratio("the time", (product, peer) -> product.seconds() / peer.seconds());
  static final Ratio SHUFFLED_BYTES =
      new Ratio(
          "fewer bytes shuffled", (product, peer) -> shuffledBytes(peer) / shuffledBytes(product));

  static Ratio busiestReducer(int reducers) {
    return new Ratio(
        "the mean on the busiest reducer", (product, peer) -> busiestShare(product) * reducers);
  }

  String text(Sample product, Sample peer) {
    double ratio = value.applyAsDouble(product, peer);
    return Double.isNaN(ratio) ? "" : String.format(Locale.ROOT, "%.2f× %s", ratio, unit);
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
