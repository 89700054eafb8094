package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Builtin;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.operator.match.MatchCondition;
import io.github.avrojoin.operator.match.Similar;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Toggle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Binds the two texts of a join by similarity, and the column that says how similar each pair is.
 */
final class SimilarBinding {
  private static final double USUAL_THRESHOLD = 0.5;
  private static final String COLUMN = "similarity";

  private SimilarBinding() {}

  /** Refuses the options that such a join rules out, or that need one. */
  static void checkOptions(JoinStep step) {
    if (step.similar().isEmpty()) {
      StepBinding.refuseIf(
          step.minSimilarity().isPresent(),
          "min-similarity",
          Message.of("--min-similarity needs --similar."));
      StepBinding.refuseIf(step.best(), "best", Message.of("--best needs --similar."));
      return;
    }
    StepBinding.refuseIf(
        step.asOf().isPresent() || step.between().isPresent(),
        "similar",
        Message.of("--similar goes with neither --as-of nor --between."));
    StepBinding.refuseIf(
        step.expect().isPresent(),
        "expect",
        Message.of(
            "--expect does not go with --similar, where a row may have several partners: even"
                + " --best keeps all that tie."));
    StepBinding.refuseIf(
        step.bloom() == Toggle.ON || step.skew() == Toggle.ON || step.keyOrder(),
        "similar",
        Message.of(
            "--similar takes no --bloom on, --skew on or key order, which are for equal keys."));
  }

  /** Adds the texts to the ends of the keys. */
  static MatchCondition bind(JoinStep step, Relation left, Relation right, KeyBinding keys) {
    try {
      for (Side side : Side.values()) {
        KeyRef text = text(step, side, side.pick(left, right));
        if (!KeyDomain.of(text.type()).equals(Optional.of(KeyDomain.TEXT))) {
          throw Problem.invalid(
              Message.of(
                  "--similar needs text, which {} is not. Compute its text with {}"
                      + " 'NAME=cast(COLUMN as varchar)'.",
                  text,
                  Message.option(Display.of(side) + "-add")));
        }
        if (keys.spec(side).columns().stream().anyMatch(key -> key.path().equals(text.path()))) {
          throw Problem.invalid(
              Message.of(
                  "--similar needs a column that is no key of --on, unlike {}.",
                  Display.quote(text.typed())));
        }
        keys.addOrdered(
            side, "similar", List.of(text), ref -> ref.column(KeyNormalization.EXACT, null));
      }
    } catch (Problem e) {
      throw e.within("similar");
    }
    keys.domains.add(KeyDomain.TEXT);
    return new Similar(step.minSimilarity().orElse(USUAL_THRESHOLD), step.best());
  }

  private static KeyRef text(JoinStep step, Side side, Relation rows) {
    ColumnPair texts = step.similar().orElseThrow();
    return KeyRef.resolve(side.pick(texts.left(), texts.right()), rows);
  }

  /** The result of a step, with the similarity last if it has pairs of similar texts. */
  static Relation withColumn(JoinedRelation joined) {
    JoinStep step = joined.binding().step;
    if (step.similar().isEmpty()
        || step.combiner().isPresent()
        || step.type() == JoinType.SEMI
        || step.type() == JoinType.ANTI) {
      return joined;
    }
    List<ResolvedColumn> columns = joined.columns();
    List<Node> texts = new ArrayList<>();
    for (Side side : Side.values()) {
      KeyRef text = text(step, side, side.pick(joined.left(), joined.right()));
      int position =
          IntStream.range(0, columns.size())
              .filter(
                  i ->
                      side.pick(columns.get(i).left(), columns.get(i).right())
                          .equals(text.path().get(0)))
              .findFirst()
              .orElseThrow();
      texts.add(
          Expression.path(COLUMN, columns.get(position).field(position, 0), text.fieldNames())
              .root());
    }
    Set<String> taken = new HashSet<>(ResolvedColumn.names(columns));
    String name =
        Names.claim(taken.contains(COLUMN) ? COLUMN + joined.binding().suffix() : COLUMN, taken);
    List<ProjectedRelation.Item> items = ProjectedRelation.Item.allOf(joined);
    items.add(
        ProjectedRelation.Item.computed(
            joined, name, new Expression(COLUMN, new Node.Call(0, Builtin.SIMILARITY, texts))));
    return new ProjectedRelation(joined, items);
  }
}
