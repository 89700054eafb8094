package io.github.avrojoin.plan;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.match.MatchCondition;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.spec.Toggle;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.value.ValueFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One step with its names resolved: its keys, and all the columns that it would give before any are
 * left out.
 */
final class StepBinding {
  final JoinStep step;
  final List<ResolvedColumn> left;
  final List<ResolvedColumn> right;
  final KeyBinding keys;
  final MatchCondition condition;
  final List<ResolvedColumn> result = new ArrayList<>();

  StepBinding(JoinStep step, List<ResolvedColumn> left, String leftName, SourceTable table) {
    this.step = step;
    this.left = left;
    right = ResolvedColumn.of(table, step.table().name());
    keys = new KeyBinding(step);
    checkOptions();
    try {
      step.keys()
          .forEach(
              pair ->
                  keys.addEqual(
                      KeyRef.resolve(pair.left(), left, leftName),
                      KeyRef.resolve(pair.right(), right, table.name())));
    } catch (Problem e) {
      throw e.within("on");
    }
    try {
      condition =
          step.asOf()
              .<MatchCondition>map(
                  pair ->
                      AsOfBinding.bind(
                          step,
                          KeyRef.resolve(pair.left(), left, leftName),
                          KeyRef.resolve(pair.right(), right, table.name()),
                          keys))
              .orElseGet(MatchCondition.Equal::new);
    } catch (Problem e) {
      throw e.within("as-of");
    }
    addLeftColumns();
    if (step.type() != JoinType.SEMI && step.type() != JoinType.ANTI) {
      addRightColumns();
    }
    step.indicator().ifPresent(this::addIndicator);
  }

  private void checkOptions() {

    boolean tuned = Planner.asksForShuffle(step);
    refuseIf(
        step.keys().isEmpty(),
        "on",
        Message.of("A join needs at least one key: name it with --on."));
    AsOfBinding.checkOptions(step);
    refuseIf(
        tuned && (step.strategy() == Strategy.BROADCAST || step.strategy() == Strategy.MERGE),
        "strategy",
        Message.of(
            "--reducers, --bloom on and --skew on are for --strategy repartition, not {}.",
            Display.of(step.strategy())));
    refuseIf(
        step.keyOrder()
            && (step.reducers().orElse(1) > 1
                || step.bloom() == Toggle.ON
                || step.skew() == Toggle.ON),
        "reducers",
        Message.of("Key order needs all rows to pass through one reducer."));
    refuseIf(
        step.combiner().isPresent() && (step.indicator().isPresent() || step.suffix().isPresent()),
        "indicator",
        Message.of("A combiner builds whole rows, so it takes no indicator and no suffix."));
  }

  static void refuseIf(boolean wrong, String key, Message message) {
    if (wrong) {
      throw Problem.invalid(message).within(key);
    }
  }

  private void addLeftColumns() {
    boolean mayBeMissing = step.type() == JoinType.RIGHT || step.type() == JoinType.FULL;
    for (ResolvedColumn resolved : left) {
      result.add(
          resolved
              .as(mayBeMissing ? resolved.column().nullable() : resolved.column())
              .from(result.size(), -1));
    }
    keys.shared.forEach(
        (rightPosition, position) -> {
          ResolvedColumn a = left.get(position);
          ResolvedColumn b = right.get(rightPosition);
          List<String> qualified =
              Stream.concat(a.qualified().stream(), b.qualified().stream()).toList();
          result.set(
              position,
              new ResolvedColumn(
                  mayBeMissing ? SharedKey.of(a.column(), b.column()) : a.column(),
                  a.untyped() || (mayBeMissing && b.untyped()),
                  a.valueFormat(),
                  qualified,
                  position,
                  mayBeMissing ? rightPosition : -1));
        });
  }

  private void addRightColumns() {
    boolean mayBeMissing = step.type() == JoinType.LEFT || step.type() == JoinType.FULL;
    String suffix = step.suffix().orElse("_" + step.table().name().orElse("right"));
    Set<String> onLeft = new HashSet<>(ResolvedColumn.names(left));
    Set<String> taken = new HashSet<>(onLeft);
    taken.addAll(ResolvedColumn.names(right));
    for (int i = 0; i < right.size(); i++) {
      Column column = right.get(i).column();
      if (!keys.shared.containsKey(i)) {
        column =
            onLeft.contains(column.name())
                ? column.renamed(Names.claim(column.name() + suffix, taken))
                : column;
        result.add(right.get(i).as(mayBeMissing ? column.nullable() : column).from(-1, i));
      }
    }
  }

  private void addIndicator(String name) {
    refuseIf(
        name.isEmpty() || ResolvedColumn.names(result).contains(name),
        "indicator",
        Message.of("--indicator needs a name that no column has, not {}.", Display.quote(name)));
    result.add(
        new ResolvedColumn(
            Column.of(name, Types.STRING), false, ValueFormat.PLAIN, List.of(), -1, -1));
  }
}
