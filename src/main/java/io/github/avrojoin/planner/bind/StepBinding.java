package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.match.MatchCondition;
import io.github.avrojoin.planner.physical.Planner;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Toggle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One step with its names resolved: its keys, and all the columns that it would give before any are
 * left out.
 */
final class StepBinding {
  final JoinStep step;
  final Relation leftInput;
  final Relation rightInput;
  final KeyBinding keys;
  final MatchCondition condition;
  final List<ResolvedColumn> result = new ArrayList<>();
  private final List<ResolvedColumn> left;
  private final List<ResolvedColumn> right;
  private final String leftPrefix;

  /**
   * {@code first} is the left table, in the first step. {@code alone} says that no step follows it.
   */
  StepBinding(
      JoinStep step, Relation leftRows, Relation rightRows, Optional<Table> first, boolean alone) {
    this.step = step;
    keys = new KeyBinding(step);
    checkOptions();
    leftInput = leftRows;
    rightInput = rightRows;
    condition = keys.add(step, leftRows, rightRows);
    // A column or a table that is called left or right keeps the name to itself.
    List<String> taken =
        Stream.of(
                ResolvedColumn.names(leftRows.columns()),
                ResolvedColumn.names(rightRows.columns()),
                List.of(leftRows.name(), rightRows.name()))
            .flatMap(List::stream)
            .toList();
    Function<Side, Optional<String>> sideName =
        side -> Optional.of(Display.of(side)).filter(name -> alone && !taken.contains(name));
    left = qualified(leftRows, first.flatMap(Table::name), sideName.apply(Side.LEFT));
    right = qualified(rightRows, step.table().name(), sideName.apply(Side.RIGHT));
    leftPrefix = first.flatMap(Table::prefix).orElse("");
    addLeftColumns();
    if (step.type() != JoinType.SEMI && step.type() != JoinType.ANTI) {
      addRightColumns();
    }
    step.indicator().ifPresent(this::addIndicator);
  }

  private static List<ResolvedColumn> qualified(
      Relation rows, Optional<String> table, Optional<String> side) {
    return rows.columns().stream()
        .map(
            column ->
                column.qualifiedBy(
                    Stream.concat(table.stream(), side.stream())
                        .map(name -> name + "." + column.column().name())
                        .toList()))
        .toList();
  }

  static void checkPlan(JoinStep step) {
    refuseIf(
        Planner.asksForShuffle(step)
            && (step.strategy() == Strategy.BROADCAST || step.strategy() == Strategy.MERGE),
        "strategy",
        Message.of(
            "--reducers, --bloom on and --skew on are for --strategy repartition, not {}.",
            Display.of(step.strategy())));
  }

  private void checkOptions() {
    refuseIf(
        step.keys().isEmpty() && Binder.matchesOnlyEqualKeys(step),
        "on",
        Message.of("A join needs at least one key: name it with --on."));
    refuseIf(
        step.keys().isEmpty()
            && (step.nullsMatch()
                || step.trimKeys()
                || step.ignoreCase()
                || step.numericKeys()
                || step.normalizeKeys()),
        "on",
        Message.of(
            "--nulls-match, --trim-keys, --ignore-case, --numeric-keys and --normalize-keys are for"
                + " the keys of --on, and there are none."));
    OrderedBinding.checkOptions(step);
    SimilarBinding.checkOptions(step);
    checkPlan(step);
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
    Set<String> taken =
        keys.shared.values().stream()
            .map(position -> left.get(position).column().name())
            .collect(Collectors.toSet());
    for (ResolvedColumn resolved : left) {
      Column column = resolved.column();
      column =
          keys.shared.containsValue(result.size())
              ? column
              : column.renamed(Names.claim(leftPrefix + column.name(), taken));
      result.add(resolved.as(mayBeMissing ? column.nullable() : column).from(result.size(), -1));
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

  String suffix() {
    return step.suffix().orElse("_" + step.table().name().orElse("right"));
  }

  private void addRightColumns() {
    boolean mayBeMissing = step.type() == JoinType.LEFT || step.type() == JoinType.FULL;
    String suffix = suffix();
    String prefix = step.table().prefix().orElse("");
    Set<String> onLeft = new HashSet<>(ResolvedColumn.names(result));
    Set<String> taken = new HashSet<>(onLeft);
    ResolvedColumn.names(right).forEach(name -> taken.add(prefix + name));
    for (int i = 0; i < right.size(); i++) {
      Column column = right.get(i).column().renamed(prefix + right.get(i).column().name());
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
