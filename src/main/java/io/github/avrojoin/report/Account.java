package io.github.avrojoin.report;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.job.InputId;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.key.Key;
import io.github.avrojoin.key.KeyBytes;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.Findings;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.TopKeys;
import io.github.avrojoin.plan.Stage;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.problem.Terms;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Sides;
import io.github.avrojoin.strategy.JoinCounters;
import io.github.avrojoin.words.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The account of one join. */
public final class Account {
  private static final int KEYS_IN_A_MESSAGE = 5;
  private static final int LONGEST_KEY = 200;

  private final Stage.Join join;
  private final JoinStep step;
  private final JoinRules rules;
  private final Notes notes;
  private final Findings findings;

  private Account(Stage.Join join, Notes notes) {
    this.join = join;
    this.notes = notes;
    step = join.options();
    rules = join.rules();
    findings = notes.find(new JoinCounters.Stats(rules.step())).orElseGet(Findings::new);
  }

  /** {@code notes} are those of all the run's tasks. */
  public static Account of(Stage.Join join, Notes notes) {
    Account account = new Account(join, notes);
    account.findings.finish(account.rules.observed());
    return account;
  }

  /**
   * The sides whose keys come from text files. That of a longer left side goes by its first table.
   */
  private Set<Side> textSides() {
    Set<Side> sides = EnumSet.noneOf(Side.class);
    for (Side side : Side.values()) {
      Stage first = join.input(side);
      while (!first.inputs().isEmpty()) {
        first = first.inputs().get(0);
      }
      if (first.asTable().orElseThrow().format().isText()) {
        sides.add(side);
      }
    }
    return sides;
  }

  public Report.Step report(Report.Plan plan, Terms terms) {
    return new Report.Step(
        name(Side.RIGHT),
        rules.type(),
        plan,
        counts(Side.LEFT),
        counts(Side.RIGHT),
        rules.statistics()
            ? Hints.of(rules, findings, textSides()).stream().map(hint -> hint.in(terms)).toList()
            : List.of());
  }

  private String name(Side side) {
    return join.input(side).name();
  }

  private Report.Counts counts(Side side) {
    Findings.OfSide found = findings.side(side);
    Notes.Reading read = notes.reading(new InputId(rules.step(), side));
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
                rules.condition().repeatsByDesign()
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

  /** Keys that a program has wrapped, where the user sees nothing of it. */
  public List<Message> warnings() {
    List<Message> warnings = new ArrayList<>();
    for (Side side : step.trimKeys() ? List.<Side>of() : List.of(Side.values())) {
      findings.side(side).unmatchedKeys().rows().keySet().stream()
          .map(this::describe)
          .filter(key -> key.contains("\uFEFF") || key.matches("(?s)(\\(|\\(.*, )?=\".*\".*"))
          .findFirst()
          .ifPresent(
              key ->
                  warnings.add(
                      Message.of(
                          "The key {} of {} has no partner, and has a byte order mark or Excel's"
                              + " =\"…\" around it. --trim-keys takes that off.",
                          Words.quote(key),
                          Words.visible(name(side)))));
    }
    return warnings;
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
          && isShort(found, side)) {
        List<String> keys =
            new ArrayList<>(unmatchedKeys(found).stream().map(Words::quote).toList());
        if (found.nullKeys() > 0) {
          keys.add(0, "null (" + Words.count(found.nullKeys(), "row") + ")");
        }
        broken.add(
            Message.of(
                "--expect-matched {}{} is broken: {} has {}{} with no partner, by key: {}.",
                percent(Side.LEFT) == percent(Side.RIGHT)
                    ? Words.of(step.expectMatched().orElseThrow())
                    : Words.of(side),
                percent(side) < 100 ? ":" + wantedPercent(side).toPlainString() + "%" : "",
                name(side),
                Words.count(found.unmatched(), "row"),
                percent(side) < 100
                    ? " of " + Words.number(found.matched() + found.unmatched())
                    : "",
                some(keys, keys.size())));
      }
    }
    return broken;
  }

  private double percent(Side side) {
    return step.expectMatchedPercent(side.pick(Sides.LEFT, Sides.RIGHT));
  }

  private BigDecimal wantedPercent(Side side) {
    return BigDecimal.valueOf(percent(side)).stripTrailingZeros();
  }

  private boolean isShort(Findings.OfSide found, Side side) {
    return BigDecimal.valueOf(found.matched())
            .movePointRight(2)
            .compareTo(
                wantedPercent(side)
                    .multiply(BigDecimal.valueOf(found.matched() + found.unmatched())))
        < 0;
  }

  private static String some(List<String> items, long all) {
    return items.stream().limit(KEYS_IN_A_MESSAGE).collect(joining(", "))
        + (all > KEYS_IN_A_MESSAGE ? " and more" : "");
  }
}
