package io.github.avrojoin.spec;

import java.util.List;
import java.util.Optional;

/**
 * Columns that two tables may join on.
 *
 * @param keys for {@link JoinStep#on}
 * @param options the flags that the join needs, such as {@code --numeric-keys}
 * @param leftMatched the percentage of the left rows that have a partner
 * @param rightMatched the same of the right rows
 * @param cardinality empty if keys repeat on both sides
 * @param estimated whether the figures are from a sample
 */
public record KeyCandidate(
    List<ColumnPair> keys,
    List<String> options,
    double leftMatched,
    double rightMatched,
    Optional<Cardinality> cardinality,
    boolean estimated) {
  /** Copies the lists. */
  public KeyCandidate {
    keys = List.copyOf(keys);
    options = List.copyOf(options);
  }
}
