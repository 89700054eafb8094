package io.github.avrojoin.plan;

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
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.words.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One step with its names resolved: its keys, and all the columns that it would give before any are
 * left out.
 */
public final class StepBinding {
  public final JoinStep step;
  public final List<Bound> left;
  public final List<Bound> right;
  public final KeyBinding keys;
  public final MatchCondition condition;
  public final List<Bound> result = new ArrayList<>();

  public StepBinding(JoinStep step, List<Bound> left, String leftName, SourceTable table) {
    this.step = step;
    this.left = left;
    right = Bound.of(table, step.table().name());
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
            Words.of(step.strategy())));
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

  public static void refuseIf(boolean wrong, String key, Message message) {
    if (wrong) {
      throw Problem.invalid(message).within(key);
    }
  }

  private void addLeftColumns() {
    boolean mayBeMissing = step.type() == JoinType.RIGHT || step.type() == JoinType.FULL;
    for (Bound bound : left) {
      result.add(
          bound
              .as(mayBeMissing ? bound.column().nullable() : bound.column())
              .from(result.size(), -1));
    }
    keys.shared.forEach(
        (rightPosition, position) -> {
          Bound a = left.get(position);
          Bound b = right.get(rightPosition);
          List<String> qualified =
              Stream.concat(a.qualified().stream(), b.qualified().stream()).toList();
          result.set(
              position,
              new Bound(
                  mayBeMissing ? SharedKey.of(a.column(), b.column()) : a.column(),
                  a.untyped() || (mayBeMissing && b.untyped()),
                  a.spelling(),
                  qualified,
                  position,
                  mayBeMissing ? rightPosition : -1));
        });
  }

  private void addRightColumns() {
    boolean mayBeMissing = step.type() == JoinType.LEFT || step.type() == JoinType.FULL;
    String suffix = step.suffix().orElse("_" + step.table().name().orElse("right"));
    Set<String> onLeft = new HashSet<>(Bound.names(left));
    Set<String> taken = new HashSet<>(onLeft);
    taken.addAll(Bound.names(right));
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
        name.isEmpty() || Bound.names(result).contains(name),
        "indicator",
        Message.of("--indicator needs a name that no column has, not {}.", Words.quote(name)));
    result.add(new Bound(Column.of(name, Types.STRING), false, Spelling.PLAIN, List.of(), -1, -1));
  }
}
