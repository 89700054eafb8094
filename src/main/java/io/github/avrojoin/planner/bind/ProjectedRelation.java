package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.transform.RowComputation;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.NamedExpression;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Columns that are taken or computed from those of an input. */
record ProjectedRelation(Relation input, List<Item> items) implements Relation {
  /** A column: the input's at {@code source}, or else the value of an expression over the input. */
  record Item(ResolvedColumn column, int source, @Nullable Expression expression) {
    static Item taken(Relation input, int position) {
      return new Item(input.columns().get(position), position, null);
    }

    /** A list, to be added to, of all the input's columns. */
    static List<Item> allOf(Relation input) {
      return input.all().stream()
          .map(position -> taken(input, position))
          .collect(Collectors.toCollection(ArrayList::new));
    }

    static Item computed(Relation input, String name, Expression expression) {
      return new Item(
          ResolvedColumn.computed(
              name, expression.compile(ResolvedColumn.plain(input.columns())).type()),
          -1,
          expression);
    }

    /** A column, or a field within one. */
    static Item of(Relation input, KeyRef ref) {
      if (ref.path().size() == 1) {
        return taken(input, ref.path().get(0));
      }
      List<String> names = ref.fieldNames();
      return computed(input, names.get(names.size() - 1), ref.expression());
    }

    String name() {
      return column.column().name();
    }

    Item named(String name) {
      return new Item(column.as(column.column().renamed(name)), source, expression);
    }
  }

  /** The input with one more column, or a new value for the one of that name. */
  static Relation adding(Relation input, NamedExpression added) {
    if (added.name().isEmpty()) {
      throw Problem.invalid(Message.of("--add needs a name for its column."));
    }
    Expression expression = Expression.parse(added.expression(), ResolvedColumn.scope(input));
    // Columns that do not need each other are computed in one pass over the row.
    ProjectedRelation base =
        input instanceof ProjectedRelation before && before.passesOn(expression)
            ? before
            : new ProjectedRelation(input, Item.allOf(input));
    List<Item> items = new ArrayList<>(base.items);
    Item item = Item.computed(base.input, added.name(), base.onInput(expression));
    int namesake = ResolvedColumn.names(input.columns()).indexOf(added.name());
    if (namesake < 0) {
      items.add(item);
    } else {
      items.set(
          namesake,
          new Item(
              item.column.qualifiedBy(items.get(namesake).column.qualified()),
              -1,
              item.expression));
    }
    return new ProjectedRelation(base.input, items);
  }

  private boolean passesOn(Expression expression) {
    return expression.fields().stream().allMatch(field -> items.get(field).expression == null);
  }

  private Expression onInput(Expression expression) {
    return expression.moved(field -> items.get(field).source);
  }

  @Override
  public String name() {
    return input.name();
  }

  @Override
  public List<ResolvedColumn> columns() {
    return new AbstractList<>() {
      @Override
      public ResolvedColumn get(int position) {
        return items.get(position).column;
      }

      @Override
      public int size() {
        return items.size();
      }
    };
  }

  @Override
  public Relation prefiltered(Expression condition, boolean evaluate) {
    return passesOn(condition)
        ? new ProjectedRelation(input.prefiltered(onInput(condition), evaluate), items)
        : this;
  }

  @Override
  public List<InputId> sidesWith(Set<Integer> positions) {
    return input.sidesWith(
        positions.stream()
            .map(items::get)
            .flatMap(
                item ->
                    item.expression == null
                        ? Stream.of(item.source)
                        : item.expression.fields().stream())
            .collect(Collectors.toSet()));
  }

  @Override
  public Stage stage(List<Pick> wanted) {
    List<Item> chosen =
        wanted.stream().map(pick -> items.get(pick.position()).named(pick.name())).toList();
    List<Pick> taken =
        chosen.stream()
            .filter(item -> item.expression == null)
            .map(item -> new Pick(item.source, item.name()))
            .toList();
    List<Expression> expressions =
        chosen.stream().map(Item::expression).filter(Objects::nonNull).toList();
    if (expressions.isEmpty()) {
      return input.stage(taken);
    }
    List<Integer> read =
        Relation.needed(
            taken, expressions.stream().flatMap(expression -> expression.fields().stream()));
    Stage rows = input.reading(read);
    return new Stage.Project(
        rows,
        new RowComputation(
            rows.schema(),
            chosen.stream().map(item -> Relation.within(read).applyAsInt(item.source)).toList(),
            expressions.stream()
                .map(expression -> expression.moved(Relation.within(read)))
                .toList(),
            Records.like(
                rows.schema(), chosen.stream().map(item -> item.column.column()).toList())));
  }
}
