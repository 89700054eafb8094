package io.github.avrojoin.planner.bind;

import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.operator.group.Aggregate;
import io.github.avrojoin.operator.group.Totals;
import io.github.avrojoin.planner.logical.Stage;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row for each group: its columns, and then its aggregates.
 *
 * @param by the positions of the group's columns in the input
 * @param key how a join compares those, if they are its key
 * @param supersedes as {@link Stage.GroupByKey} has it
 */
record TotalsRelation(
    Relation input,
    List<Integer> by,
    @Nullable KeySpec key,
    List<Aggregate> aggregates,
    List<ResolvedColumn> columns,
    List<Totals.OneSided> oneSided,
    boolean supersedes)
    implements Relation {
  @Override
  public String name() {
    return input.name();
  }

  @Override
  public Stage stage(List<Pick> wanted) {
    List<Integer> read =
        Relation.needed(
            List.of(), Stream.concat(by.stream(), aggregates.stream().flatMap(Aggregate::fields)));
    IntUnaryOperator moved = Relation.within(read);
    Stage rows = input.reading(read);
    Totals totals =
        new Totals(
            rows.schema(),
            by.stream().map(moved::applyAsInt).toList(),
            key == null ? null : key.moved(moved),
            aggregates.stream().map(aggregate -> aggregate.moved(moved)).toList(),
            Records.like(rows.schema(), ResolvedColumn.plain(columns)),
            by.isEmpty()
                ? "total all rows"
                : "group by "
                    + String.join(", ", ResolvedColumn.names(columns.subList(0, by.size()))),
            oneSided);
    return Relation.picking(wanted, new Stage.GroupByKey(rows, totals, supersedes), all());
  }
}
