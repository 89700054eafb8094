package io.github.avrojoin.command.report;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.strategy.JoinCounters;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.operator.stats.TopKeys;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Sides;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reports one join: its counts, hints and broken expectations. */
public final class JoinReporter {
  private static final int KEYS_IN_A_MESSAGE = 5;
  private static final int LONGEST_KEY = 200;

  private final Stage.Join join;
  private final JoinStep step;
  private final JoinSpec spec;
  private final Accounts accounts;
  private final JoinStats joinStats;

  private JoinReporter(Stage.Join join, TaskStats stats, Accounts accounts) {
    this.join = join;
    this.accounts = accounts;
    step = join.options();
    spec = join.spec();
    joinStats = stats.find(new JoinCounters.Stats(spec.step())).orElseGet(JoinStats::new);
  }

  /** {@code stats} are those of all the run's tasks. */
  public static JoinReporter of(Stage.Join join, TaskStats stats, Accounts accounts) {
    JoinReporter reporter = new JoinReporter(join, stats, accounts);
    reporter.spec.condition().check(reporter.joinStats.order());
    reporter.joinStats.finish(reporter.spec.observed());
    for (Side side : Side.values()) {
      JoinStats.SideStats found = reporter.joinStats.side(side);
      found.countMatched(stats.count(new ResultRows.Folded(reporter.spec.step(), side, true)));
      found.countUnmatched(stats.count(new ResultRows.Folded(reporter.spec.step(), side, false)));
    }
    for (Side side :
        reporter.spec.rows().needsUniqueKeysFor().isPresent() ? Side.values() : new Side[0]) {
      List<TopKeys.Entry> repeated = reporter.joinStats.side(side).repeated().entries();
      if (!repeated.isEmpty()) {
        throw reporter.spec.repeatedKey(side, repeated.get(0).key().slice());
      }
    }
    return reporter;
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
        spec.type(),
        plan,
        counts(Side.LEFT),
        counts(Side.RIGHT),
        spec.statistics()
            ? Hints.of(spec, joinStats, textSides()).stream().map(hint -> hint.in(terms)).toList()
            : List.of());
  }

  private String name(Side side) {
    return join.input(side).name();
  }

  private Report.Counts counts(Side side) {
    JoinStats.SideStats found = joinStats.side(side);
    Accounts.TableCounts read = accounts.input(join, side);
    Report.Counts counts =
        new Report.Counts(
            name(side),
            found.matched(),
            found.unmatched(),
            found.nullKeys(),
            read.rejected(),
            read.filtered(),
            repeatedKeys(found),
            unmatchedKeys(found),
            read.superseded(),
            read.unnested());
    requireAll(name(side), read.rows() + read.unnested(), counts.rows());
    return counts;
  }

  /** Readers count apart from what follows them, so this catches a row that was lost or doubled. */
  public static void requireAll(String table, long read, long accounted) {
    if (accounted != read) {
      throw Problem.failed(
          Display.count(read, "row")
              + " were read from "
              + table
              + " but "
              + Display.number(accounted)
              + " are accounted for, so nothing was published. This is a fault in avrojoin.");
    }
  }

  private List<Report.KeyCount> repeatedKeys(JoinStats.SideStats found) {
    Map<Key, Report.KeyCount> counts = new TreeMap<>();
    found
        .frequentUngrouped()
        .entries()
        .forEach(
            entry ->
                counts.put(
                    entry.key(), new Report.KeyCount(describe(entry.key()), entry.count(), false)));
    found
        .unmatchedKeys()
        .mostFrequent()
        .entries()
        .forEach(
            entry ->
                counts.put(
                    entry.key(),
                    new Report.KeyCount(describe(entry.key()), entry.count(), found.sawAllRows())));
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
                spec.condition().repeatsByDesign()
                    || entry.getValue().rows() < 2
                    || KeyBytes.hasNull(entry.getKey().slice()));
    return counts.values().stream()
        .sorted(Comparator.comparingLong(Report.KeyCount::rows).reversed())
        .limit(TopKeys.SIZE)
        .toList();
  }

  private List<String> unmatchedKeys(JoinStats.SideStats found) {
    return found.unmatchedKeys().first().stream().map(this::describe).toList();
  }

  private String describe(Key key) {
    return Display.cut(spec.describe(key.slice()), LONGEST_KEY);
  }

  /** One line for each expectation that the data broke. */
  public List<Message> brokenExpectations() {
    List<Message> broken = new ArrayList<>();
    for (Side side : Side.values()) {
      JoinStats.SideStats found = joinStats.side(side);
      if (spec.side(side).unique() && found.repeatedKeys() > 0) {
        List<String> keys =
            found.repeated().entries().stream()
                .map(
                    entry ->
                        Display.quote(describe(entry.key()))
                            + " ("
                            + Display.count(entry.count(), "row")
                            + ")")
                .toList();
        broken.add(
            Message.of(
                "--expect {} is broken: {} has {}: {}.",
                Display.of(step.expect().orElseThrow()),
                name(side),
                Display.count(found.repeatedKeys(), "repeated key"),
                some(keys, found.repeatedKeys())));
      }
      if (step.expectMatched()
              .filter(sides -> sides != side.pick(Sides.RIGHT, Sides.LEFT))
              .isPresent()
          && isShort(found, side)) {
        List<String> keys =
            new ArrayList<>(unmatchedKeys(found).stream().map(Display::quote).toList());
        if (found.nullKeys() > 0) {
          keys.add(0, "null (" + Display.count(found.nullKeys(), "row") + ")");
        }
        broken.add(
            Message.of(
                "--expect-matched {}{} is broken: {} has {}{} with no partner{}.",
                percent(Side.LEFT) == percent(Side.RIGHT)
                    ? Display.of(step.expectMatched().orElseThrow())
                    : Display.of(side),
                percent(side) < 100 ? ":" + wantedPercent(side).toPlainString() + "%" : "",
                name(side),
                Display.count(found.unmatched(), "row"),
                percent(side) < 100
                    ? " of " + Display.number(found.matched() + found.unmatched())
                    : "",
                keys.isEmpty() ? "" : ", by key: " + some(keys, keys.size())));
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

  private boolean isShort(JoinStats.SideStats found, Side side) {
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
