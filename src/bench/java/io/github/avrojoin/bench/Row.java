package io.github.avrojoin.bench;

import java.util.List;
import java.util.stream.Stream;

/** One line of the results: the product against the fastest of {@code peers}, if there are any. */
record Row(
    String group,
    String name,
    String work,
    Ratio ratio,
    Measurement product,
    List<Measurement> peers) {
  Stream<Measurement> measurements() {
    return Stream.concat(Stream.of(product), peers.stream());
  }

  boolean answersTo(String word) {
    return word.equals(name)
        || word.equals(group)
        || (word.equals(Catalog.FIGURES) && Catalog.isFigure(this))
        || (word.equals(Catalog.HEADLINE) && Catalog.HEADLINE_ROWS.contains(name));
  }
}
