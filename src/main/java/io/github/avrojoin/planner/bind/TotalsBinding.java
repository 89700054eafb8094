package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.operator.group.Aggregate;
import io.github.avrojoin.operator.group.Totals;
import io.github.avrojoin.spec.NamedExpression;
import io.github.avrojoin.spec.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Binds {@code --group-by} and {@code --agg}: first the aggregates of each group, and then the
 * expressions over those.
 */
final class TotalsBinding {
  private final Relation rows;
  private final List<ProjectedRelation.Item> inputs;
  private final List<KeyRef> groups = new ArrayList<>();
  private final List<Integer> by = new ArrayList<>();
  private final List<Node> calls = new ArrayList<>();
  private final List<Aggregate> aggregates = new ArrayList<>();
  private final Set<Totals.OneSided> oneSided = new LinkedHashSet<>();

  /** The group's columns, and then one for each aggregate. */
  private final List<ResolvedColumn> columns = new ArrayList<>();

  private final Set<String> names = new HashSet<>();

  private TotalsBinding(Relation rows, List<String> groupBy) {
    this.rows = rows;
    inputs = ProjectedRelation.Item.allOf(rows);
    try {
      groupBy.forEach(this::addGroup);
    } catch (Problem e) {
      throw e.within("group-by");
    }
  }

  static Relation ofResult(Relation rows, List<String> groupBy, List<NamedExpression> agg) {
    return new TotalsBinding(rows, groupBy).bind(agg, null, false);
  }

  static Relation ofTable(Relation rows, Table table) {
    return new TotalsBinding(rows, table.groupBy()).bind(table.agg(), null, true);
  }

  /**
   * The totals of each key of a join.
   *
   * @param keys the names of all the columns that it matches by
   * @param compared how it compares those
   */
  static Relation ofKeys(Relation rows, Table table, List<String> keys, KeySpec compared) {
    List<List<Integer>> paths =
        keys.stream().map(name -> KeyRef.resolve(name, rows).path()).toList();
    List<Integer> firsts = paths.stream().distinct().map(paths::indexOf).toList();
    TotalsBinding binding = new TotalsBinding(rows, firsts.stream().map(keys::get).toList());
    List<KeyColumn> parts = new ArrayList<>();
    for (int part = 0; part < keys.size(); part++) {
      int field = binding.by.get(firsts.indexOf(paths.indexOf(paths.get(part))));
      KeyColumn own = compared.columns().get(part);
      parts.add(
          new KeyColumn(List.of(field), own.normalization(), own.readAs(), own.valueFormat()));
    }
    return binding.bind(table.agg(), new KeySpec(parts, true, KeySpec.Ordered.NONE), true);
  }

  private void addGroup(String typed) {
    KeyRef ref = KeyRef.resolve(typed, rows);
    ProjectedRelation.Item item = ProjectedRelation.Item.of(rows, ref);
    groups.add(ref);
    by.add(item.source() < 0 ? inputs.size() : item.source());
    if (item.source() < 0) {
      inputs.add(item.named(typed));
    }
    claim(item.name());
    // A field of a record still answers to its path, so that it can be a key.
    columns.add(item.source() < 0 ? item.column().qualifiedBy(List.of(typed)) : item.column());
  }

  private void claim(String name) {
    if (name.isEmpty() || !names.add(name)) {
      throw Problem.invalid(
          Message.of(
              "--group-by and --agg need names that differ and are not empty, unlike {}.",
              Display.quote(name)));
    }
  }

  private Relation bind(List<NamedExpression> agg, @Nullable KeySpec key, boolean supersedes) {
    try {
      agg.forEach(named -> claim(named.name()));
      List<Expression> results = agg.stream().map(this::overGroups).toList();
      Relation totals =
          new TotalsRelation(
              new ProjectedRelation(rows, inputs),
              by,
              key,
              aggregates,
              columns,
              List.copyOf(oneSided),
              supersedes);
      List<ProjectedRelation.Item> items =
          new ArrayList<>(ProjectedRelation.Item.allOf(totals).subList(0, by.size()));
      for (int i = 0; i < agg.size(); i++) {
        String name = agg.get(i).name();
        items.add(
            results.get(i).root() instanceof Node.Field field
                ? ProjectedRelation.Item.taken(totals, field.position()).named(name)
                : ProjectedRelation.Item.computed(totals, name, results.get(i)));
      }
      return new ProjectedRelation(totals, items);
    } catch (Problem e) {
      throw e.within("agg");
    }
  }

  private Expression overGroups(NamedExpression named) {
    Expression whole = Expression.parse(named.expression(), ResolvedColumn.scope(rows));
    Expression result =
        whole.overGroups(
            call -> total(call, named.name(), call.root().equals(whole.root())), this::group);
    if (result.fields().stream().allMatch(field -> field < by.size())) {
      throw whole.refusal("An aggregate needs count, sum, avg, min, max or string_agg in it.");
    }
    return result;
  }

  private Optional<Node.Field> group(Node node) {
    return IntStream.range(0, groups.size())
        .filter(i -> groups.get(i).expression().root().sameAs(node))
        .mapToObj(i -> columns.get(i).field(i, node.at()))
        .findFirst();
  }

  /** The field of an aggregate, which is worked out once however often it is named. */
  private Node.Field total(Expression call, String name, boolean isWhole) {
    int known =
        IntStream.range(0, calls.size())
            .filter(i -> calls.get(i).sameAs(call.root()))
            .findFirst()
            .orElse(calls.size());
    if (known == calls.size()) {
      List<Column> input = ResolvedColumn.plain(rows.columns());
      Aggregate aggregate = Aggregate.of(call);
      String own = isWhole ? name : Names.claim(name, names);
      calls.add(call.root());
      aggregates.add(aggregate);
      columns.add(
          ResolvedColumn.computed(own, aggregate.type(input))
              .as(Column.of(own, aggregate.columnType(input))));
      if (aggregate.countsCopies()) {
        Set<Integer> values =
            new Expression(call.text(), ((Node.Call) call.root()).arguments().get(0)).fields();
        rows.sidesWith(values)
            .forEach(side -> oneSided.add(new Totals.OneSided(call.text(), side)));
      }
    }
    return columns.get(by.size() + known).field(by.size() + known, call.root().at());
  }
}
