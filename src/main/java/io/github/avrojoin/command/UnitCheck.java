package io.github.avrojoin.command;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Refuses to compare or combine the columns of two tables that have one type but count different
 * things, as durations in seconds and in milliseconds do.
 */
final class UnitCheck {
  private UnitCheck() {}

  static void check(Command command, List<OpenTable> tables) {
    List<JoinStep> steps = command.steps();
    for (int step = 0; step < steps.size(); step++) {
      OpenTable right = tables.get(step + 1);
      List<ColumnPair> pairs = new ArrayList<>(steps.get(step).keys());
      steps.get(step).asOf().ifPresent(pairs::add);
      if (command instanceof UpsertCommand || command instanceof DiffCommand) {
        Column.names(right.source().columns())
            .forEach(name -> pairs.add(new ColumnPair(name, name)));
      }
      for (OpenTable left : tables.subList(0, step + 1)) {
        check(left, right, pairs);
      }
    }
  }

  private static void check(OpenTable left, OpenTable right, List<ColumnPair> pairs) {
    Map<String, String> leftUnits = units(left);
    Map<String, String> rightUnits = units(right);
    for (ColumnPair pair : pairs) {
      String first = leftUnits.get(Names.loose(pair.left()));
      String second = rightUnits.get(Names.loose(pair.right()));
      if (first != null && second != null && !first.equals(second)) {
        throw Problem.invalid(
            Message.of(
                "{} is {} in {}, but {} is {} in {}. Compute one of them anew under its own name,"
                    + " with --left-add or --right-add.",
                Display.quote(pair.left()),
                Display.visible(Display.cut(first, 100)),
                Display.visible(left.name()),
                Display.quote(pair.right()),
                Display.visible(Display.cut(second, 100)),
                Display.visible(right.name())));
      }
    }
  }

  private static Map<String, String> units(OpenTable table) {
    Map<String, String> units = new HashMap<>();
    table
        .source()
        .files()
        .forEach(
            file ->
                file.layout()
                    .units()
                    .forEach(
                        (name, unit) -> {
                          if (!file.layout().nullColumns().contains(name)) {
                            units.put(Names.loose(name), unit);
                          }
                        }));
    table.request().add().forEach(computed -> units.remove(Names.loose(computed.name())));
    return units;
  }
}
