package io.github.avrojoin.plan;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.expression.Expression;
import io.github.avrojoin.key.KeySpec;
import io.github.avrojoin.key.OrderColumn;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.problem.Feedback;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.reconcile.UpsertRows;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Upsert;
import io.github.avrojoin.table.OpenTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Plans an upsert: the winning change of each key, in a full join with the base. */
public final class UpsertBinder {
  private final Upsert upsert;
  private final PairedTables tables;
  private final List<OrderColumn> baseOrder = new ArrayList<>();
  private final List<OrderColumn> changeOrder = new ArrayList<>();

  private UpsertBinder(Upsert upsert, List<OpenTable> open) {
    this.upsert = upsert;
    tables = new PairedTables("an upsert", open, upsert.step());
    if (open.stream()
        .map(OpenTable::request)
        .anyMatch(table -> !table.latest().isEmpty() || !table.earliest().isEmpty())) {
      throw Problem.invalid(
          Message.of("The tables of an upsert take no latest or earliest. It has --order-by."));
    }
  }

  public static Stage bind(Upsert upsert, List<OpenTable> tables, Feedback feedback) {
    return new UpsertBinder(upsert, tables).bind(feedback);
  }

  private Stage bind(Feedback feedback) {
    StepBinding step =
        new StepBinding(
            upsert.step().withType(JoinType.FULL),
            tables.left,
            tables.right,
            Optional.empty(),
            true);
    upsert.orderBy().forEach(this::addOrder);
    Relation winners =
        new LatestRelation(
            tables.right,
            step.keys.spec(Side.RIGHT),
            step.keys.domains,
            changeOrder,
            "order-by",
            upsert.orderBy().isEmpty()
                ? Message.of("Say which of a key's changes is the last with --order-by.")
                : Message.of("Add a column that tells them apart to --order-by."));
    JoinedRelation join = new JoinedRelation(0, step, tables.left, winners, true);

    List<Column> columns = new ArrayList<>(ResolvedColumn.plain(tables.left.columns()));
    List<Integer> sources =
        new ArrayList<>(
            tables.left.all().stream()
                .map(position -> tables.pairs.getOrDefault(position, -1))
                .toList());
    for (String name : upsert.addColumns()) {
      int source = ResolvedColumn.require(name, tables.right.columns(), tables.right.name());
      if (!sources.contains(source)) {
        sources.add(source);
        columns.add(tables.right.columns().get(source).column().nullable());
      }
    }
    Optional<Expression> deleteWhen =
        upsert.deleteWhen().map(text -> Expression.parse(text, ResolvedColumn.scope(tables.right)));
    List<Integer> carried =
        Stream.concat(
                sources.stream().filter(source -> source >= 0),
                deleteWhen.stream().flatMap(test -> test.fields().stream()))
            .distinct()
            .sorted()
            .toList();
    tellOfLeftOut(feedback);

    IntUnaryOperator moved = Relation.within(carried);
    boolean findsStale = baseOrder.size() == changeOrder.size();
    UpsertRows rows =
        new UpsertRows(
            sources.stream().map(moved::applyAsInt).toList(),
            Set.copyOf(tables.keys),
            carried.stream()
                .map(position -> tables.right.columns().get(position).valueFormat())
                .toList(),
            deleteWhen.map(test -> test.moved(moved)).orElse(null),
            findsStale ? baseOrder : List.of(),
            findsStale
                ? changeOrder.stream().map(column -> column.moved(moved)).toList()
                : List.of());
    JoinedRelation.Input base = join.carrying(Side.LEFT, tables.left.all(), true);
    Stage.Join stage =
        join.joining(
            base,
            join.carrying(Side.RIGHT, carried, false),
            Records.like(base.stage().schema(), columns),
            rows);
    // Faults of the request that tasks would otherwise meet.
    rows.bind(stage.spec(), row -> {});
    return stage;
  }

  private void addOrder(String name) {
    KeyRef change = KeyRef.resolve(name, tables.right);
    OrderColumn alone = change.ranking(true);
    Optional<KeyRef> base =
        tables.pairs.entrySet().stream()
            .filter(pair -> pair.getValue().equals(change.path().get(0)))
            .findFirst()
            .map(
                pair ->
                    KeyRef.resolve(
                        Stream.concat(
                                Stream.of(tables.name(Side.LEFT, pair.getKey())),
                                change.fieldNames().stream())
                            .collect(Collectors.joining(".")),
                        tables.left));
    if (base.isEmpty()
        || (base.get().domain() == change.domain() && base.get().untyped() == change.untyped())) {
      base.ifPresent(ref -> baseOrder.add(ref.ranking(true)));
      changeOrder.add(alone);
      return;
    }
    Schema readAs =
        OrderedBinding.sharedType(
            "order-by", List.of(base.get(), change), KeySpec.numberOrTimestamp());
    baseOrder.add(
        new OrderColumn(name, OrderedBinding.orderedColumn(base.get(), readAs), true, false));
    changeOrder.add(
        new OrderColumn(name, OrderedBinding.orderedColumn(change, readAs), true, false));
  }

  private void tellOfLeftOut(Feedback feedback) {
    Set<Integer> added =
        upsert.addColumns().stream()
            .map(name -> ResolvedColumn.find(name, tables.right.columns()))
            .collect(Collectors.toSet());
    List<String> leftOut =
        tables.unpaired(Side.RIGHT).stream()
            .filter(position -> !added.contains(position))
            .map(position -> tables.name(Side.RIGHT, position))
            .toList();
    if (!leftOut.isEmpty()) {
      feedback.notice(
          Message.of(
              "{} lacks {} of the changes, which the result leaves out: {}. --add-columns takes a"
                  + " column in.",
              Display.visible(tables.left.name()),
              Display.count(leftOut.size(), "column"),
              Display.list(leftOut)));
    }
    if (!baseOrder.isEmpty() && baseOrder.size() < changeOrder.size()) {
      feedback.warning(
          Message.of(
              "{} has only some of the columns of --order-by, so no change counts as older than its"
                  + " row. Take the others in with --add-columns.",
              Display.visible(tables.left.name())));
    }
  }
}
