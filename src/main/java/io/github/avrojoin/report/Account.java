package io.github.avrojoin.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.avrojoin.job.Notes;
import io.github.avrojoin.key.Key;
import io.github.avrojoin.key.KeyBytes;
import io.github.avrojoin.match.Findings;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.Side;
import io.github.avrojoin.match.TopKeys;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.problem.Terms;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Sides;
import io.github.avrojoin.words.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The account of one step.
 *
 * @param readings for each side, what became of its rows before any matching
 * @param textSides the sides whose keys come from text files
 */
public record Account(
    JoinStep step,
    JoinRules rules,
    Findings findings,
    Map<Side, String> names,
    Map<Side, Notes.Reading> readings,
    Set<Side> textSides) {
  private static final int KEYS_IN_A_MESSAGE = 5;
  private static final int LONGEST_KEY = 200;

  public Report.Step report(Report.Plan plan, Terms terms) {
    return new Report.Step(
        name(Side.RIGHT),
        rules.type(),
        plan,
        counts(Side.LEFT),
        counts(Side.RIGHT),
        rules.statistics()
            ? Hints.of(rules, findings, textSides).stream().map(hint -> hint.in(terms)).toList()
            : List.of());
  }

  private String name(Side side) {
    return requireNonNull(names.get(side));
  }

  private Report.Counts counts(Side side) {
    Findings.OfSide found = findings.side(side);
    Notes.Reading read = requireNonNull(readings.get(side));
    Report.Counts counts =
        new Report.Counts(
            name(side),
            found.matched(),
            found.unmatched(),
            found.nullKeys(),
            read.rejected(),
            read.filtered(),
            repeatedKeys(found),
            unmatchedKeys(found));
    requireAll(name(side), read.rows(), counts.rows());
    return counts;
  }

  /** Readers count apart from what follows them, so this catches a row that was lost or doubled. */
  public static void requireAll(String table, long read, long accounted) {
    if (accounted != read) {
      throw Problem.failed(
          Words.count(read, "row")
              + " were read from "
              + table
              + " but "
              + Words.number(accounted)
              + " are accounted for, so nothing was published. This is a fault in avrojoin.");
    }
  }

  private List<Report.KeyCount> repeatedKeys(Findings.OfSide found) {
    Map<Key, Report.KeyCount> counts = new TreeMap<>();
    found
        .frequentStrays()
        .entries()
        .forEach(
            entry ->
                counts.put(
                    entry.key(), new Report.KeyCount(describe(entry.key()), entry.count(), false)));
    found
        .unmatchedKeys()
        .rows()
        .forEach((key, rows) -> counts.put(key, new Report.KeyCount(describe(key), rows, true)));
    found
        .repeated()
        .entries()
        .forEach(
            entry ->
                counts.put(
                    entry.key(), new Report.KeyCount(describe(entry.key()), entry.count(), true)));
    counts
        .entrySet()
        .removeIf(
            entry ->
                rules.isAsOf()
                    || entry.getValue().rows() < 2
                    || KeyBytes.hasNull(entry.getKey().span()));
    return counts.values().stream()
        .sorted(Comparator.comparingLong(Report.KeyCount::rows).reversed())
        .limit(TopKeys.SIZE)
        .toList();
  }

  private List<String> unmatchedKeys(Findings.OfSide found) {
    return found.unmatchedKeys().rows().keySet().stream()
        .limit(TopKeys.SIZE)
        .map(this::describe)
        .toList();
  }

  private String describe(Key key) {
    return Words.cut(rules.describe(key.span()), LONGEST_KEY);
  }

  /** One line for each expectation that the data broke. */
  public List<Message> brokenExpectations() {
    List<Message> broken = new ArrayList<>();
    for (Side side : Side.values()) {
      Findings.OfSide found = findings.side(side);
      if (rules.side(side).unique() && found.repeatedKeys() > 0) {
        List<String> keys =
            found.repeated().entries().stream()
                .map(
                    entry ->
                        Words.quote(describe(entry.key()))
                            + " ("
                            + Words.count(entry.count(), "row")
                            + ")")
                .toList();
        broken.add(
            Message.of(
                "--expect {} is broken: {} has {}: {}.",
                Words.of(step.expect().orElseThrow()),
                name(side),
                Words.count(found.repeatedKeys(), "repeated key"),
                some(keys, found.repeatedKeys())));
      }
      if (step.expectMatched()
              .filter(sides -> sides != side.pick(Sides.RIGHT, Sides.LEFT))
              .isPresent()
          && isShort(found)) {
        List<String> keys =
            new ArrayList<>(unmatchedKeys(found).stream().map(Words::quote).toList());
        if (found.nullKeys() > 0) {
          keys.add(0, "null (" + Words.count(found.nullKeys(), "row") + ")");
        }
        broken.add(
            Message.of(
                "--expect-matched {}{} is broken: {} has {}{} with no partner, by key: {}.",
                Words.of(step.expectMatched().orElseThrow()),
                step.expectMatchedPercent() < 100
                    ? ":" + wantedPercent().toPlainString() + "%"
                    : "",
                name(side),
                Words.count(found.unmatched(), "row"),
                step.expectMatchedPercent() < 100
                    ? " of " + Words.number(found.matched() + found.unmatched())
                    : "",
                some(keys, keys.size())));
      }
    }
    return broken;
  }

  private BigDecimal wantedPercent() {
    return BigDecimal.valueOf(step.expectMatchedPercent()).stripTrailingZeros();
  }

  private boolean isShort(Findings.OfSide found) {
    return BigDecimal.valueOf(found.matched())
            .movePointRight(2)
            .compareTo(
                wantedPercent().multiply(BigDecimal.valueOf(found.matched() + found.unmatched())))
        < 0;
  }

  private static String some(List<String> items, long all) {
    return items.stream().limit(KEYS_IN_A_MESSAGE).collect(joining(", "))
        + (all > KEYS_IN_A_MESSAGE ? " and more" : "");
  }
}
