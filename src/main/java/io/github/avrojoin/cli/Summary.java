package io.github.avrojoin.cli;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.TextTable;
import io.github.avrojoin.spec.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The few lines that end a run. */
final class Summary {
  private static final int WIDEST_NAME = 40;

  private Summary() {}

  static List<String> of(Report report) {
    List<String> lines = new ArrayList<>();
    String outcome =
        Display.count(report.rowsWritten(), "row")
            + (report.withheld() ? " withheld" : " written")
            + String.format(Locale.ROOT, " in %.1f s", report.seconds());
    if (report.joins().isEmpty()) {
      lines.addAll(steps(report));
      lines.add(outcome + setAside(report));
      return lines;
    }
    if (report.diff().isPresent()) {
      lines.addAll(DiffSummary.of(report.diff().get(), report.joins().get(0)));
    } else if (report.upsert().isPresent()) {
      lines.add(changes(report.upsert().get()));
    } else {
      lines.addAll(joins(report));
    }
    lines.add(
        outcome
            + (report.diff().isPresent() || report.upsert().isPresent() ? setAside(report) : ""));
    for (Report.Step step : report.joins()) {
      step.hints()
          .forEach(
              hint ->
                  lines.add(
                      "hint"
                          + (report.joins().size() > 1 ? " for " + step.table() : "")
                          + ": "
                          + hint));
    }
    return lines;
  }

  private static String setAside(Report report) {
    long filtered =
        report.rowsFiltered()
            - report.joins().stream()
                .mapToLong(step -> step.left().superseded() + step.right().superseded())
                .sum();
    return (report.rowsRejected() > 0
            ? ", " + Display.number(report.rowsRejected()) + " rejected"
            : "")
        + (filtered > 0 ? ", " + Display.number(filtered) + " filtered" : "")
        + (report.rowsUnnested() > 0
            ? ", " + Display.number(report.rowsUnnested()) + " gained by unnesting"
            : "");
  }

  private static String changes(Report.Changes done) {
    long[] counts = {
      done.inserted(),
      done.updated(),
      done.unchanged(),
      done.deleted(),
      done.stale(),
      done.superseded(),
      done.absent()
    };
    List<String> names =
        List.of("inserted", "updated", "unchanged", "deleted", "stale", "superseded", "absent");
    return Display.count(LongStream.of(counts).sum(), "change")
        + ": "
        + IntStream.range(0, counts.length)
            .filter(i -> i < 4 || counts[i] > 0)
            .mapToObj(i -> Display.number(counts[i]) + " " + names.get(i))
            .collect(Collectors.joining(", "))
        + (done.missing() > 0
            ? "; " + Display.count(done.missing(), "missing key") + " deleted"
            : "");
  }

  private static List<String> joins(Report report) {
    List<List<String>> rows = new ArrayList<>();
    for (Report.Step step : report.joins()) {
      rows.add(
          cells(
              report,
              Display.of(step.type()) + " join by " + Display.of(step.plan().strategy()),
              "rows",
              "matched",
              "",
              "unmatched",
              "null keys",
              "rejected",
              "filtered",
              "superseded",
              "unnested"));
      rows.add(counts(report, "left ", step.left()));
      rows.add(counts(report, "right", step.right()));
    }
    List<String> lines = new ArrayList<>(TextTable.lines(rows, Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9)));
    Report.Result result = report.result();
    if (result.filtered() > 0) {
      lines.add(step("filter", result.joined(), result.joined() - result.filtered()));
    }
    lines.addAll(steps(report));
    return lines;
  }

  private static List<String> steps(Report report) {
    return report.result().steps().stream()
        .map(step -> step(step.name(), step.rowsIn(), step.rowsOut()))
        .toList();
  }

  private static String step(String name, long rowsIn, long rowsOut) {
    return Display.visible(name)
        + ": "
        + Display.count(rowsIn, "row")
        + " in, "
        + Display.number(rowsOut)
        + " out";
  }

  private static List<String> counts(Report report, String side, Report.Counts counts) {
    String name = Display.visible(counts.name());

    // Rounded down, so that 100% means every row.
    String share = counts.rows() == 0 ? "" : counts.matched() * 100 / counts.rows() + "%";
    return cells(
        report,
        "  "
            + side
            + " "
            + (name.length() > WIDEST_NAME
                ? "..." + name.substring(name.length() - WIDEST_NAME + 3)
                : name),
        Display.number(counts.rows()),
        Display.number(counts.matched()),
        share,
        Display.number(counts.unmatched()),
        Display.number(counts.nullKeys()),
        Display.number(counts.rejected()),
        Display.number(counts.filtered()),
        Display.number(counts.superseded()),
        Display.number(counts.unnested()));
  }

  /** Leaves out the last four columns where they would hold only zeros. */
  private static List<String> cells(Report report, String... all) {
    List<String> cells = new ArrayList<>(List.of(all));
    if (report.rowsUnnested() == 0) {
      cells.remove(all.length - 1);
    }
    if (report.joins().stream()
        .allMatch(step -> step.left().superseded() + step.right().superseded() == 0)) {
      cells.remove(all.length - 2);
    }
    if (report.rowsFiltered() == 0) {
      cells.remove(all.length - 3);
    }
    if (report.rowsRejected() == 0) {
      cells.remove(all.length - 4);
    }
    return cells;
  }
}
