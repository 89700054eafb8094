package io.github.avrojoin.planner.bind;

import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.operator.group.Gathering;
import io.github.avrojoin.planner.logical.Stage;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * One row for each key of an input, with a last column for its other rows: see {@link Gathering}.
 */
record GatheredRelation(Relation input, KeySpec key) implements RowSubset {
  static Relation of(Relation rows, KeySpec key) {
    ProjectedRelation.Item others =
        ProjectedRelation.Item.computed(
            rows,
            Names.claim("_others", new HashSet<>(ResolvedColumn.names(rows.columns()))),
            Expression.parse("cast(null as bytes)", ResolvedColumn.scope(rows)));
    return new GatheredRelation(
        new ProjectedRelation(
            rows,
            Stream.concat(
                    rows.all().stream()
                        .map(position -> ProjectedRelation.Item.taken(rows, position)),
                    Stream.of(others))
                .toList()),
        key);
  }

  /** The key's columns and the last one must be among the wanted, in their order. */
  @Override
  public Stage stage(List<Pick> wanted) {
    Stage rows = input.stage(wanted);
    return new Stage.GroupByKey(
        rows,
        new Gathering(
            rows.schema(),
            key.moved(Relation.within(wanted.stream().map(Pick::position).toList()))),
        false);
  }
}
