package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The two sides of a step after the shaping that may depend on its key: latest rows, and then
 * totals.
 */
record StepInputs(Relation left, Relation right) {
  /** Whether a table's rows are brought down to fewer in these ways. */
  static boolean foldsRows(Table table) {
    return picksRows(table) || hasTotals(table);
  }

  private static boolean picksRows(Table table) {
    return !table.latest().isEmpty() || !table.earliest().isEmpty();
  }

  private static boolean hasTotals(Table table) {
    return !table.groupBy().isEmpty() || !table.agg().isEmpty();
  }

  /** {@code first} is the left table, in the first step. */
  static StepInputs of(JoinStep step, Relation left, Optional<Table> first, Relation right) {
    if (first.filter(StepInputs::foldsRows).isEmpty() && !foldsRows(step.table())) {
      return new StepInputs(left, right);
    }
    Relation keyedLeft = first.map(table -> beforeKey(left, table)).orElse(left);
    Relation keyedRight = beforeKey(right, step.table());
    KeyBinding keys = new KeyBinding(step);
    keys.addEqual(step.keys(), keyedLeft, keyedRight);
    if (step.similar().isPresent()) {
      SimilarBinding.bind(step, keyedLeft, keyedRight, keys);
    }
    // Latest rows go by the key without its times, and totals by all of it.
    Supplier<KeyBinding> whole =
        () -> {
          KeyBinding all = new KeyBinding(step);
          all.add(step, keyedLeft, keyedRight);
          return all;
        };
    return new StepInputs(
        first.map(table -> afterKey(keyedLeft, table, step, keys, whole, Side.LEFT)).orElse(left),
        afterKey(keyedRight, step.table(), step, keys, whole, Side.RIGHT));
  }

  /** Totals that need no key come before it, so that one of them can be the key. */
  private static boolean totalsFirst(Table table) {
    return !table.groupBy().isEmpty() && !picksRows(table);
  }

  private static Relation beforeKey(Relation rows, Table table) {
    return totalsFirst(table) ? TotalsBinding.ofTable(rows, table) : rows;
  }

  private static Relation afterKey(
      Relation keyed,
      Table table,
      JoinStep step,
      KeyBinding keys,
      Supplier<KeyBinding> whole,
      Side side) {
    Relation rows =
        LatestRelation.forTable(keyed, table, keys.spec(side), List.copyOf(keys.domains));
    if (!hasTotals(table) || totalsFirst(table)) {
      return rows;
    }
    if (!table.groupBy().isEmpty()) {
      return TotalsBinding.ofTable(rows, table);
    }
    List<String> matched =
        Stream.concat(
                Stream.of(step.keys().stream(), step.asOf().stream(), step.similar().stream())
                    .flatMap(pairs -> pairs)
                    .map(pair -> side.pick(pair.left(), pair.right())),
                step.between().stream()
                    .flatMap(
                        range ->
                            side.pick(
                                Stream.of(range.value()), Stream.of(range.from(), range.to()))))
            .toList();
    StepBinding.refuseIf(
        matched.isEmpty(),
        "agg",
        Message.of(
            "The totals of {} need groups: name keys with --on, or columns with {}.",
            Display.visible(rows.name()),
            Message.option(Display.of(side) + "-group-by")));
    return TotalsBinding.ofKeys(rows, table, matched, whole.get().spec(side));
  }
}
