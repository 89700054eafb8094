package io.github.avrojoin.bench;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A row with its figures. {@code peers} has those that ran, in the row's order. */
record Result(Row row, Optional<Sample> product, List<Peer> peers, boolean failed) {
  record Peer(Measurement measurement, Sample sample) {}

  static Result of(Row row, Rounds rounds) {
    return new Result(
        row,
        rounds.summary(row.product()),
        row.peers().stream()
            .flatMap(each -> rounds.summary(each).map(sample -> new Peer(each, sample)).stream())
            .toList(),
        row.measurements().anyMatch(rounds::failed));
  }

  boolean isComplete() {
    return product.isPresent() && peers.size() == row.peers().size();
  }

  /** Against the fastest peer. The ratio of a row with no peer looks only at the product. */
  String ratioText() {
    if (!isComplete()) {
      return failed ? "**failed**" : "not compared";
    }
    Sample ours = product.orElseThrow();
    return row.ratio().text(ours, fastest().map(Peer::sample).orElse(ours));
  }

  /** The size of the product's output over that of the fastest peer, if that is another engine. */
  String sizeText() {
    return product
        .flatMap(
            ours ->
                fastest()
                    .filter(
                        peer ->
                            peer.measurement().engine() != Engine.PRODUCT
                                && peer.sample().outputBytes() > 0)
                    .map(
                        peer ->
                            String.format(
                                Locale.ROOT,
                                "%.2f×",
                                (double) ours.outputBytes()
                                    / (double) peer.sample().outputBytes())))
        .orElse("");
  }

  private Optional<Peer> fastest() {
    return peers.stream().min(Comparator.comparingDouble(peer -> peer.sample().seconds()));
  }
}
