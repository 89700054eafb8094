package io.github.avrojoin.cli;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.TextTable;
import io.github.avrojoin.spec.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Says at a glance what differs between two tables, and in which columns. */
final class DiffSummary {
  private static final int MOST_COLUMNS = 15;
  private static final int MOST_KEYS = 3;
  private static final int WIDEST_VALUE = 30;

  private DiffSummary() {}

  static List<String> of(Report.Differences found, Report.Step step) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("same", Display.number(found.same()), ""));
    rows.add(List.of("added", Display.number(found.added()), keys(step.right())));
    rows.add(List.of("removed", Display.number(found.removed()), keys(step.left())));
    rows.add(List.of("changed", Display.number(found.changed()), ""));
    for (Report.ChangedColumn column :
        found.columns().subList(0, Math.min(MOST_COLUMNS, found.columns().size()))) {
      Report.ChangedCell sample = column.samples().get(0);
      rows.add(
          List.of(
              "  " + shown(column.name()),
              Display.number(column.cells()),
              "such as "
                  + shown(sample.key())
                  + ": "
                  + value(sample.oldValue())
                  + " -> "
                  + value(sample.newValue())));
    }
    List<String> lines = new ArrayList<>(TextTable.lines(rows, Set.of(1)));
    if (found.columns().size() > MOST_COLUMNS) {
      lines.add("  and " + Display.count(found.columns().size() - MOST_COLUMNS, "more column"));
    }
    addOnly(step.left(), found.onlyOld(), lines);
    addOnly(step.right(), found.onlyNew(), lines);
    return lines;
  }

  private static void addOnly(Report.Counts table, List<String> columns, List<String> lines) {
    if (!columns.isEmpty()) {
      lines.add("columns only in " + Display.visible(table.name()) + ": " + Display.list(columns));
    }
  }

  private static String keys(Report.Counts table) {
    return table.unmatchedKeys().isEmpty()
        ? ""
        : "such as "
            + table.unmatchedKeys().stream()
                .limit(MOST_KEYS)
                .map(DiffSummary::shown)
                .collect(Collectors.joining(", "));
  }

  private static String shown(String text) {
    return Display.visible(Display.cut(text, WIDEST_VALUE));
  }

  private static String value(Optional<String> cell) {
    return cell.map(text -> '"' + shown(text) + '"').orElse("null");
  }
}
