package io.github.avrojoin.planner.bind;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.NamedExpression;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two tables whose columns pair by name, as those of a diff and an upsert do. */
final class PairedTables {
  final Relation left;
  final Relation right;

  /** The right position of each left column that has a partner, in the left table's order. */
  final Map<Integer, Integer> pairs = new TreeMap<>();

  /** The left positions of the keys among those. */
  final Set<Integer> keys = new LinkedHashSet<>();

  static PairedTables ofDiff(List<OpenTable> tables, JoinStep step) {
    Relation old = Shaping.table(tables.get(0));
    Relation fresh = Shaping.table(tables.get(1));
    for (ColumnPair key : step.keys()) {
      Optional<KeyRef> a = KeyRef.find(key.left(), old.columns(), old.name());
      Optional<KeyRef> b = KeyRef.find(key.right(), fresh.columns(), fresh.name());
      if (a.isPresent() && b.isPresent()) {
        old = atMidnight(old, a.get(), b.get());
        fresh = atMidnight(fresh, b.get(), a.get());
      }
    }
    return new PairedTables(
        "a diff",
        StepInputs.of(step.withNullsMatch(), old, Optional.of(tables.get(0).request()), fresh),
        tables,
        step,
        false);
  }

  static PairedTables ofUpsert(List<OpenTable> tables, JoinStep step) {
    return new PairedTables(
        "an upsert",
        new StepInputs(Shaping.table(tables.get(0)), Shaping.table(tables.get(1))),
        tables,
        step,
        true);
  }

  /** Makes a key that is a date the kind of timestamp that the other table has. */
  private static Relation atMidnight(Relation rows, KeyRef own, KeyRef other) {
    if (!own.isDateBeside(other) || own.path().size() > 1) {
      return rows;
    }
    String name = own.top().column().name();
    String type = other.domain() == KeyDomain.TIMESTAMP ? "timestamp" : "local-timestamp";
    return ProjectedRelation.adding(
        rows,
        new NamedExpression(name, "cast(\"" + name.replace("\"", "\"\"") + "\" as " + type + ")"));
  }

  /** {@code nestedKeys} allows keys within records, which pair no columns. */
  private PairedTables(
      String command,
      StepInputs inputs,
      List<OpenTable> tables,
      JoinStep step,
      boolean nestedKeys) {
    boolean joins =
        step.type() != JoinType.INNER
            || step.keyOrder()
            || step.best()
            || Stream.of(
                    step.asOf(),
                    step.between(),
                    step.similar(),
                    step.minSimilarity(),
                    step.bounds(),
                    step.direction(),
                    step.tolerance(),
                    step.combiner(),
                    step.suffix(),
                    step.indicator(),
                    step.expect(),
                    step.leftUnmatched(),
                    step.rightUnmatched(),
                    tables.get(0).request().prefix(),
                    step.table().prefix())
                .anyMatch(Optional::isPresent);
    if (joins) {
      throw Problem.invalid(
          "The step of "
              + command
              + " takes keys, ways to match them, JoinStep.withExpectMatched and a plan, but no"
              + " other option of a join.");
    }
    left = inputs.left();
    right = inputs.right();
    for (ColumnPair key : step.keys()) {
      KeyRef a = KeyRef.resolve(key.left(), left);
      KeyRef b = KeyRef.resolve(key.right(), right);
      boolean nested = a.path().size() > 1 || b.path().size() > 1;
      if (nested && nestedKeys) {
        continue;
      }
      if (nested || !keys.add(a.path().get(0))) {
        throw Problem.invalid(
            Message.of(
                "The keys of {} are whole columns, each named once, unlike {}.",
                command,
                Display.quote(key.left())));
      }
      pairs.put(a.path().get(0), b.path().get(0));
    }
    pairBy(name -> name);
    pairBy(Names::loose);
  }

  /** Pairs the columns that are left over, where exactly one of each side has a spelling. */
  private void pairBy(UnaryOperator<String> spelling) {
    Function<Side, Map<String, List<Integer>>> free =
        side ->
            unpaired(side).stream()
                .collect(Collectors.groupingBy(position -> spelling.apply(name(side, position))));
    Map<String, List<Integer>> rights = free.apply(Side.RIGHT);
    free.apply(Side.LEFT)
        .forEach(
            (name, lefts) -> {
              if (lefts.size() == 1 && rights.getOrDefault(name, List.of()).size() == 1) {
                pairs.put(lefts.get(0), requireNonNull(rights.get(name)).get(0));
              }
            });
  }

  List<Integer> unpaired(Side side) {
    Set<Integer> paired = side == Side.LEFT ? pairs.keySet() : Set.copyOf(pairs.values());
    return side.pick(left, right).all().stream()
        .filter(position -> !paired.contains(position))
        .toList();
  }

  String name(Side side, int position) {
    return side.pick(left, right).columns().get(position).column().name();
  }

  int partnerOf(int leftPosition) {
    return requireNonNull(pairs.get(leftPosition));
  }

  KeyRef ref(Side side, int position) {
    Relation rows = side.pick(left, right);
    ResolvedColumn column = rows.columns().get(position);
    return new KeyRef(
        column.column().name(), rows.name(), List.of(position), column, column.column().type());
  }
}
