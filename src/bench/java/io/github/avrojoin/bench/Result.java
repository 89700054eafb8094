package io.github.avrojoin.bench;

import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** A row with its figures. {@code peer} is the fastest of the row's peers. */
record Result(
    Row row, Optional<Sample> product, Optional<Peer> peer, double ratio, Verdict verdict) {
  record Peer(Measurement measurement, Sample sample) {}

  enum Verdict {
    MET("yes"),
    MISSED("**no**"),
    FAILED("**failed**"),
    LEFT_OUT("not compared");

    final String markdown;

    Verdict(String markdown) {
      this.markdown = markdown;
    }
  }

  static Result of(Row row, Rounds rounds) {
    Optional<Sample> product = rounds.summary(row.product());
    Optional<Peer> peer =
        row.peers().stream()
            .flatMap(each -> rounds.summary(each).map(sample -> new Peer(each, sample)).stream())
            .min(Comparator.comparingDouble(each -> each.sample().seconds()));
    if (row.measurements().anyMatch(rounds::failed)) {
      return new Result(row, product, peer, Double.NaN, Verdict.FAILED);
    }
    if (row.measurements().anyMatch(each -> rounds.summary(each).isEmpty())) {
      return new Result(row, product, peer, Double.NaN, Verdict.LEFT_OUT);
    }
    Sample ours = product.orElseThrow();
    // The goal of a row with no peer looks only at the product.
    double ratio = row.goal().ratio().applyAsDouble(ours, peer.map(Peer::sample).orElse(ours));
    return new Result(
        row, product, peer, ratio, row.goal().isMet().test(ratio) ? Verdict.MET : Verdict.MISSED);
  }

  String ratioText() {
    return Double.isNaN(ratio) ? "" : String.format(Locale.ROOT, "%.2f×", ratio);
  }
}
