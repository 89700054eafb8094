package io.github.avrojoin.command.discover;

import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.spec.Cardinality;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.KeyCandidate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Columns that may be a key, and what speaks for them.
 *
 * @param step has them as its keys, with the options that they need
 */
record Candidate(
    List<Pair> pairs, JoinStep step, KeySpec leftKey, KeySpec rightKey, Overlap overlap) {
  /** A column of each table, and how alike their names are. */
  record Pair(SampledColumn left, SampledColumn right, double likeness) {}

  Candidate with(Overlap better) {
    return new Candidate(pairs, step, leftKey, rightKey, better);
  }

  KeySpec key(Side side) {
    return side.pick(leftKey, rightKey);
  }

  /** The side that the other refers to. */
  private Side parent() {
    double lead = overlap.uniqueness(Side.LEFT) - overlap.uniqueness(Side.RIGHT);
    return (Math.abs(lead) > 0.01
            ? lead > 0
            : overlap.matched(Side.LEFT) < overlap.matched(Side.RIGHT))
        ? Side.LEFT
        : Side.RIGHT;
  }

  double uniqueness() {
    return overlap.uniqueness(parent());
  }

  double coverage() {
    return overlap.matched(parent().other());
  }

  double score() {
    return coverage() * promise() * overlap.sharedKeys() / (overlap.sharedKeys() + 1.5);
  }

  /** Its score if every row that refers to another had its partner. */
  double promise() {
    double names = pairs.stream().mapToDouble(Pair::likeness).average().orElseThrow();
    double evidence = pairs.stream().mapToDouble(this::evidence).max().orElseThrow();
    return (0.15 + 0.85 * Math.pow(uniqueness(), 4))
        * (evidence + names)
        * (1 - 0.05 * (pairs.size() - 1));
  }

  /** How unlikely it is that two columns share their values by chance. */
  private double evidence(Pair pair) {
    SampledColumn parent = parent().pick(pair.left, pair.right);
    SampledColumn child = parent().pick(pair.right, pair.left);
    if (parent.isFractions()) {
      return 0.2;
    }
    if (!parent.isWholeNumbers() || !child.isWholeNumbers()) {
      return 1;
    }
    // Small numbers are all among the row numbers of any table. A key spreads over its parent's
    // range, and avoids the gaps in it.
    double gapsAvoided =
        Math.max(0, child.values.distinct() * (Math.max(coverage(), 0.5) - parent.density()));
    double spread = parent.rangeCoveredBy(child);
    return Math.min(1, 0.1 + 3 * spread) * (1 - (0.85 - 0.3 * spread) * Math.exp(-gapsAvoided / 3));
  }

  KeyCandidate published() {
    boolean left = overlap.isUnique(Side.LEFT);
    boolean right = overlap.isUnique(Side.RIGHT);
    List<String> options =
        Stream.of(
                step.trimKeys() ? "--trim-keys" : "",
                step.ignoreCase() ? "--ignore-case" : "",
                step.numericKeys() ? "--numeric-keys" : "",
                step.normalizeKeys() ? "--normalize-keys" : "")
            .filter(option -> !option.isEmpty())
            .toList();
    return new KeyCandidate(
        step.keys(),
        options,
        100 * overlap.matched(Side.LEFT),
        100 * overlap.matched(Side.RIGHT),
        Optional.ofNullable(
            left && right
                ? Cardinality.ONE_TO_ONE
                : left ? Cardinality.ONE_TO_MANY : right ? Cardinality.MANY_TO_ONE : null),
        overlap.isEstimate());
  }
}
