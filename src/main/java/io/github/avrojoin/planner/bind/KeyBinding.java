package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.match.MatchCondition;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The keys of one step: which columns they are, and how the two sides are made comparable. */
public final class KeyBinding {

  private final KeyNormalization normalization;
  private final boolean nullsMatch;
  private final List<KeyColumn> left = new ArrayList<>();
  private final List<KeyColumn> right = new ArrayList<>();
  private final Map<Side, KeySpec.Ordered> ordered = new EnumMap<>(Side.class);
  final List<KeyDomain> domains = new ArrayList<>();

  /** The left position of each right column that is the same key under the same name. */
  final Map<Integer, Integer> shared = new HashMap<>();

  KeyBinding(JoinStep step) {
    nullsMatch = step.nullsMatch();

    normalization =
        new KeyNormalization(
            step.trimKeys(), step.ignoreCase(), step.numericKeys(), step.normalizeKeys());
  }

  /**
   * The keys of a step between two tables as they are read. It refuses those that do not compare.
   */
  public static KeyBinding of(JoinStep step, OpenTable left, OpenTable right) {
    KeyBinding keys = new KeyBinding(step);
    keys.addEqual(step.keys(), new TableRelation(left), new TableRelation(right));
    return keys;
  }

  /** Adds all parts of a step's key, and says how they match. */
  MatchCondition add(JoinStep step, Relation leftRows, Relation rightRows) {
    addEqual(step.keys(), leftRows, rightRows);
    return step.similar().isPresent()
        ? SimilarBinding.bind(step, leftRows, rightRows, this)
        : OrderedBinding.bind(step, leftRows, rightRows, this);
  }

  void addEqual(List<ColumnPair> pairs, Relation leftRows, Relation rightRows) {
    try {
      pairs.forEach(
          pair ->
              addEqual(
                  KeyRef.resolve(pair.left(), leftRows), KeyRef.resolve(pair.right(), rightRows)));
    } catch (Problem e) {
      throw e.within("on");
    }
  }

  private void addEqual(KeyRef a, KeyRef b) {
    KeyDomain domain = a.domain() == KeyDomain.TEXT ? b.domain() : a.domain();
    left.add(a.column(normalization, readAs(a, b, domain)));
    right.add(b.column(normalization, readAs(b, a, domain)));
    domains.add(domain);
    boolean sameName =
        a.typed().equals(b.typed()) || a.top().column().name().equals(b.top().column().name());
    if (sameName
        && a.path().size() == 1
        && b.path().size() == 1
        && !shared.containsValue(a.path().get(0))) {
      shared.putIfAbsent(b.path().get(0), a.path().get(0));
    }
  }

  void addOrdered(
      Side side, String option, List<KeyRef> refs, Function<KeyRef, KeyColumn> reading) {
    refs.stream().map(reading).forEach(side.pick(left, right)::add);
    ordered.put(side, new KeySpec.Ordered(option, refs.stream().map(KeyRef::typed).toList()));
  }

  /** One side's key, with the parts that have been added so far. */
  public KeySpec spec(Side side) {
    return new KeySpec(
        List.copyOf(side.pick(left, right)),
        nullsMatch,
        ordered.getOrDefault(side, KeySpec.Ordered.NONE));
  }

  private @Nullable Schema readAs(KeyRef own, KeyRef other, KeyDomain domain) {
    Schema theirs = Types.valueBranches(other.type()).stream().findFirst().orElse(Types.STRING);
    if (own.domain() == domain) {
      return own.untyped() && Kind.of(theirs) == Kind.UUID_FIXED ? theirs : null;
    }
    if (own.untyped()
        || (own.domain() == KeyDomain.TEXT
            && normalization.numeric()
            && domain == KeyDomain.NUMBER)) {
      return theirs;
    }
    boolean mendable =
        Set.of(own.domain(), other.domain()).equals(Set.of(KeyDomain.TEXT, KeyDomain.NUMBER));
    throw Problem.invalid(
        Message.of(
            "Cannot compare {} with {}.\n{}",
            own,
            other,
            mendable
                ? Message.of("--numeric-keys reads the text as numbers.")
                : Message.of("Give both the same type with --types or --schema.")));
  }
}
