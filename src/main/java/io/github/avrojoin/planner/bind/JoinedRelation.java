package io.github.avrojoin.planner.bind;

import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.SpecificRows;
import io.github.avrojoin.operator.match.CombiningRows;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.match.SideSpec;
import io.github.avrojoin.operator.match.SplicedRows;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Cardinality;
import io.github.avrojoin.spec.Combiner;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * The result of one step. Its inputs give only the columns that it needs for the wanted ones.
 *
 * @param index the step's place among the joins of the run
 * @param statistics whether keys are sampled and ranked for hints
 */
record JoinedRelation(
    int index, StepBinding binding, Relation left, Relation right, boolean statistics)
    implements Relation {
  JoinedRelation(int index, StepBinding binding, boolean statistics) {
    this(index, binding, binding.leftInput, binding.rightInput, statistics);
  }

  @Override
  public String name() {
    return left.name() + " + " + right.name();
  }

  @Override
  public List<ResolvedColumn> columns() {
    return binding.result;
  }

  @Override
  public Relation prefiltered(Expression condition, boolean evaluate) {
    for (Side side : Side.values()) {
      if (mayPrefilter(side)
          && !condition.fields().isEmpty()
          && condition.fields().stream()
              .allMatch(field -> source(field, side) >= 0 && source(field, side.other()) < 0)) {
        Relation narrowed =
            side.pick(left, right).prefiltered(condition.moved(field -> source(field, side)), true);
        return new JoinedRelation(
            index, binding, side.pick(narrowed, left), side.pick(right, narrowed), statistics);
      }
    }
    return this;
  }

  @Override
  public List<InputId> sidesWith(Set<Integer> positions) {
    // A key that both sides share goes with the other columns. Alone, it has the left side's
    // values.
    Set<Integer> own =
        positions.stream()
            .filter(position -> !binding.keys.shared.containsValue(position))
            .collect(Collectors.toSet());
    for (Side side : Side.values()) {
      if (!positions.isEmpty() && own.stream().allMatch(position -> source(position, side) >= 0)) {
        return Stream.concat(
                Stream.of(new InputId(index, side)),
                side == Side.LEFT ? left.sidesWith(positions).stream() : Stream.empty())
            .toList();
      }
    }
    return List.of();
  }

  private int source(int column, Side side) {
    return side.pick(columns().get(column).left(), columns().get(column).right());
  }

  /**
   * Whether leaving out rows of a side changes nothing but the result rows that they would be in.
   */
  private boolean mayPrefilter(Side side) {
    JoinStep step = binding.step;
    boolean watched =
        step.expect().isPresent()
            || step.expectMatched().isPresent()
            || step.leftUnmatched().isPresent()
            || step.rightUnmatched().isPresent();
    return !watched
        && (side == Side.LEFT
            ? step.type() != JoinType.RIGHT && step.type() != JoinType.FULL
            : step.asOf().isEmpty()
                && !step.best()
                && (step.type() == JoinType.INNER || step.type() == JoinType.RIGHT));
  }

  @Override
  public Stage stage(List<Pick> wanted) {
    JoinStep step = binding.step;
    Input leftInput = input(Side.LEFT, wanted);
    Input rightInput = input(Side.RIGHT, wanted);
    List<JoinSpec.Source> fields =
        wanted.stream()
            .map(
                pick ->
                    new JoinSpec.Source(
                        Relation.within(leftInput.carried)
                            .applyAsInt(source(pick.position(), Side.LEFT)),
                        Relation.within(rightInput.carried)
                            .applyAsInt(source(pick.position(), Side.RIGHT))))
            .toList();
    Combiner<?, ?, ?> combiner = step.combiner().orElse(null);
    if (combiner != null) {
      Binder.requireReadable(leftInput.spec.payload(), combiner.left(), left.name());
      Binder.requireReadable(rightInput.spec.payload(), combiner.right(), right.name());
      return joining(
          leftInput,
          rightInput,
          SpecificRows.schemaOf(combiner.result()),
          new CombiningRows(combiner));
    }
    Schema result =
        Records.of(
            "avrojoin.Joined",
            wanted.stream()
                .map(pick -> columns().get(pick.position()).column().renamed(pick.name()))
                .toList());
    return joining(leftInput, rightInput, result, new SplicedRows(fields));
  }

  /** One side of the join, and the positions of the columns that travel with its keys. */
  record Input(Stage stage, SideSpec spec, List<Integer> carried) {}

  Stage.Join joining(Input leftInput, Input rightInput, Schema result, ResultRows rows) {
    JoinStep step = binding.step;
    // Equal keys do not tell why a row has no similar partner.
    boolean observed =
        !step.keys().isEmpty()
            && step.similar().isEmpty()
            && (statistics || step.expect().isPresent() || step.expectMatched().isPresent());
    return new Stage.Join(
        leftInput.stage,
        rightInput.stage,
        step,
        new JoinSpec(
            index,
            step.type(),
            leftInput.spec,
            rightInput.spec,
            List.copyOf(binding.keys.domains),
            result,
            rows,
            binding.condition,
            observed));
  }

  private Input input(Side side, List<Pick> wanted) {
    JoinStep step = binding.step;
    boolean whole =
        step.combiner().isPresent()
            || side.pick(step.leftUnmatched(), step.rightUnmatched()).isPresent();
    boolean unique =
        step.expect()
            .filter(
                expected -> expected != side.pick(Cardinality.MANY_TO_ONE, Cardinality.ONE_TO_MANY))
            .isPresent();
    return carrying(
        side,
        whole
            ? side.pick(left, right).all()
            : wanted.stream()
                .map(pick -> source(pick.position(), side))
                .filter(position -> position >= 0)
                .distinct()
                .sorted()
                .toList(),
        unique);
  }

  /** A side with these of its columns, whose positions ascend. */
  Input carrying(Side side, List<Integer> carried, boolean unique) {
    JoinStep step = binding.step;
    KeySpec key = binding.keys.spec(side);
    List<Integer> read =
        Relation.needed(
            List.of(),
            Stream.concat(
                carried.stream(), key.columns().stream().map(part -> part.path().get(0))));
    Stage rows = side.pick(left, right).reading(read);
    List<Integer> fields = carried.stream().map(Relation.within(read)::applyAsInt).toList();
    return new Input(
        rows,
        new SideSpec(
            rows.name(),
            rows.schema(),
            key.moved(Relation.within(read)),
            fields,
            Records.project(rows.schema(), fields),
            unique,
            side.pick(step.leftUnmatched(), step.rightUnmatched()).isPresent()),
        carried);
  }
}
