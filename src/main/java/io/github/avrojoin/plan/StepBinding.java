package io.github.avrojoin.plan;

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
final class StepBinding {
  final JoinStep step;
  final List<Bound> left;
  final List<Bound> right;
  final KeyBinding keys;
  final List<Bound> result = new ArrayList<>();

  StepBinding(JoinStep step, List<Bound> left, String leftName, SourceTable table) {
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
      step.asOf()
          .ifPresent(
              pair ->
                  keys.addTime(
                      KeyRef.resolve(pair.left(), left, leftName),
                      KeyRef.resolve(pair.right(), right, table.name())));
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
    boolean asOf = step.asOf().isPresent();
    boolean tuned =
        step.reducers().isPresent()
            || step.bloom() == Toggle.ON
            || step.skew() == Toggle.ON
            || step.keyOrder();
    refuseIf(
        step.keys().isEmpty(),
        "on",
        Message.of("A join needs at least one key: name it with --on."));
    refuseIf(
        step.tolerance().isPresent() && !asOf,
        "tolerance",
        Message.of("--tolerance needs --as-of."));
    refuseIf(
        asOf && step.type() != JoinType.INNER && step.type() != JoinType.LEFT,
        "type",
        Message.of("--as-of works with --type inner or left, not {}.", Words.of(step.type())));
    refuseIf(
        asOf && step.expect().isPresent(),
        "expect",
        Message.of(
            "--expect does not go with --as-of, where keys repeat by design and each left row takes"
                + " one row at most."));
    refuseIf(
        asOf && step.skew() == Toggle.ON,
        "skew",
        Message.of("--skew on does not go with --as-of, which needs all rows of a key together."));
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

  private static void refuseIf(boolean wrong, String key, Message message) {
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
