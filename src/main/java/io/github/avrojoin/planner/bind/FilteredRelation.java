package io.github.avrojoin.planner.bind;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.operator.transform.ExpressionFilter;
import io.github.avrojoin.planner.logical.Stage;
import java.util.ArrayList;
import java.util.List;

/** The rows for which all of some conditions are true. */
record FilteredRelation(Relation input, List<Expression> conditions) implements RowSubset {
  static Relation of(Relation input, List<String> filters) {
    List<Expression> conditions = new ArrayList<>();
    Relation narrowed = input;
    for (String filter : filters) {
      Expression condition = Expression.parse(filter, ResolvedColumn.scope(input));
      requireNonNull(condition.filter(ResolvedColumn.plain(input.columns())));
      conditions.add(condition);
      for (Expression conjunct : condition.conjuncts()) {
        narrowed = narrowed.prefiltered(conjunct, false);
      }
    }
    return conditions.isEmpty() ? input : new FilteredRelation(narrowed, conditions);
  }

  @Override
  public Relation prefiltered(Expression condition, boolean evaluate) {
    return new FilteredRelation(input.prefiltered(condition, evaluate), conditions);
  }

  @Override
  public Stage stage(List<Pick> wanted) {
    List<Integer> read =
        Relation.needed(
            wanted, conditions.stream().flatMap(condition -> condition.fields().stream()));
    Stage rows = input.reading(read);
    return Relation.picking(
        wanted,
        new Stage.Filter(
            rows,
            new ExpressionFilter(
                rows.schema(),
                conditions.stream()
                    .map(condition -> condition.moved(Relation.within(read)))
                    .toList(),
                false)),
        read);
  }
}
