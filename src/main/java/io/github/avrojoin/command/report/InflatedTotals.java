package io.github.avrojoin.command.report;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.group.Totals;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the sums, means and counts that took a table's row more than once, since a join repeated
 * it.
 */
public final class InflatedTotals {
  private InflatedTotals() {}

  /** The hints for one step, given the reports of all. */
  public static List<Message> hints(
      Stage root, int step, List<Report.Step> reports, Report.Result result) {
    JoinSpec spec = root.joins().get(step).spec();
    Report.Step report = reports.get(step);
    long pairs = step + 1 < reports.size() ? reports.get(step + 1).left().rows() : result.joined();
    for (Side side : Side.values()) {
      pairs -= spec.emitsUnmatched(side) ? side.pick(report.left(), report.right()).unmatched() : 0;
    }
    List<Message> hints = new ArrayList<>();
    for (Side side : Side.values()) {
      Report.Counts counts = side.pick(report.left(), report.right());
      List<String> totals = totalsOf(root, new InputId(step, side));
      if (spec.emitsPairs() && pairs > counts.matched() && !totals.isEmpty()) {
        hints.add(
            Message.of(
                "In {}, a row of {} can count more than once: the join made {} of its {}. To count"
                    + " each once, total the other table first{}.",
                totals.stream().map(Display::quote).collect(joining(", ")),
                Display.visible(counts.name()),
                Display.count(pairs, "row"),
                Display.number(counts.matched()),
                reports.size() > 1
                    ? Message.NONE
                    : Message.of(", with {}", Message.option(Display.of(side.other()) + "-agg"))));
      }
    }
    return hints;
  }

  private static List<String> totalsOf(Stage root, InputId side) {
    return root.all().stream()
        .flatMap(
            stage ->
                stage instanceof Stage.GroupByKey group && group.grouping() instanceof Totals totals
                    ? totals.oneSided().stream()
                    : Stream.empty())
        .filter(total -> total.side().equals(side))
        .map(Totals.OneSided::text)
        .distinct()
        .toList();
  }
}
