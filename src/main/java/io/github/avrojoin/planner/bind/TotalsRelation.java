package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.operator.group.Aggregate;
import io.github.avrojoin.operator.group.Totals;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.NamedExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * One row for each group: its columns, and then its aggregates.
 *
 * @param by the positions of the group's columns in the input
 */
record TotalsRelation(
    Relation input, List<Integer> by, List<Aggregate> aggregates, List<ResolvedColumn> columns)
    implements Relation {
  static Relation of(Relation rows, List<String> groupBy, List<NamedExpression> agg) {
    List<ProjectedRelation.Item> items =
        new ArrayList<>(
            rows.all().stream()
                .map(position -> ProjectedRelation.Item.taken(rows, position))
                .toList());
    List<ResolvedColumn> columns = new ArrayList<>();
    List<Integer> by = new ArrayList<>();
    try {
      for (String name : groupBy) {
        ProjectedRelation.Item item = ProjectedRelation.Item.of(rows, KeyRef.resolve(name, rows));
        by.add(item.source() < 0 ? items.size() : item.source());
        if (item.source() < 0) {
          items.add(item.named(name));
        }
        add(item.column(), columns);
      }
    } catch (Problem e) {
      throw e.within("group-by");
    }
    List<Column> input = ResolvedColumn.plain(rows.columns());
    List<Aggregate> aggregates = new ArrayList<>();
    try {
      for (NamedExpression named : agg) {
        Aggregate aggregate =
            Aggregate.of(Expression.parse(named.expression(), ResolvedColumn.scope(rows)));
        aggregates.add(aggregate);
        add(
            ResolvedColumn.computed(named.name(), aggregate.type(input))
                .as(Column.of(named.name(), aggregate.columnType(input))),
            columns);
      }
    } catch (Problem e) {
      throw e.within("agg");
    }
    return new TotalsRelation(new ProjectedRelation(rows, items), by, aggregates, columns);
  }

  private static void add(ResolvedColumn column, List<ResolvedColumn> columns) {
    String name = column.column().name();
    if (name.isEmpty() || ResolvedColumn.names(columns).contains(name)) {
      throw Problem.invalid(
          Message.of(
              "--group-by and --agg need names that differ and are not empty, unlike {}.",
              Display.quote(name)));
    }
    columns.add(column);
  }

  @Override
  public String name() {
    return input.name();
  }

  @Override
  public Stage stage(List<Pick> wanted) {
    List<Integer> read =
        Relation.needed(
            List.of(),
            Stream.concat(
                by.stream(),
                aggregates.stream().flatMap(aggregate -> aggregate.argument().fields().stream())));
    IntUnaryOperator moved = Relation.within(read);
    Stage rows = input.reading(read);
    Totals totals =
        new Totals(
            rows.schema(),
            by.stream().map(moved::applyAsInt).toList(),
            aggregates.stream().map(aggregate -> aggregate.moved(moved)).toList(),
            Records.like(rows.schema(), ResolvedColumn.plain(columns)),
            by.isEmpty()
                ? "total all rows"
                : "group by "
                    + String.join(", ", ResolvedColumn.names(columns.subList(0, by.size()))));
    return Relation.picking(wanted, new Stage.GroupByKey(rows, totals, false), all());
  }
}
