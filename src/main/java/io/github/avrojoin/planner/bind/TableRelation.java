package io.github.avrojoin.planner.bind;

import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Predicates;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.operator.transform.ExpressionFilter;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.storage.table.FolderPruning;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows of a table that meet its {@code --where}.
 *
 * @param hints conditions of later filters, by which a reader may skip rows
 * @param early those that are also tested on each row
 */
record TableRelation(
    OpenTable table, List<ResolvedColumn> columns, List<ColumnRange> hints, List<Expression> early)
    implements Relation {
  TableRelation(OpenTable table) {
    this(table, ResolvedColumn.of(table.source(), table.request().name()), List.of(), List.of());
  }

  @Override
  public String name() {
    return table.name();
  }

  @Override
  public Relation prefiltered(Expression condition, boolean evaluate) {
    return new TableRelation(
        table.withSource(FolderPruning.prune(table.source(), condition)),
        columns,
        Stream.concat(hints.stream(), Predicates.of(condition, table.source().columns()).stream())
            .toList(),
        evaluate ? Stream.concat(early.stream(), Stream.of(condition)).toList() : early);
  }

  @Override
  public Stage stage(List<Pick> wanted) {
    List<Integer> read =
        Relation.needed(wanted, early.stream().flatMap(condition -> condition.fields().stream()));
    Stage rows = Stage.reading(table, read, hints);
    if (!early.isEmpty()) {
      rows =
          new Stage.Filter(
              rows,
              new ExpressionFilter(
                  rows.schema(),
                  early.stream().map(condition -> condition.moved(Relation.within(read))).toList(),
                  true));
    }
    return Relation.picking(wanted, rows, read);
  }
}
