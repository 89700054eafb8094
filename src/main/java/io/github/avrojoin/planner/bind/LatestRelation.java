package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.operator.group.Latest;
import io.github.avrojoin.operator.group.PartialRows;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Table;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first row of each key in some order. The other fields are as {@link Latest} has them. */
record LatestRelation(
    Relation input,
    KeySpec key,
    List<KeyDomain> domains,
    List<OrderColumn> order,
    String option,
    Message advice,
    @Nullable PartialRows partial)
    implements RowSubset {
  /** The input with a table's {@code latest} or {@code earliest} applied, if it has one. */
  static Relation forTable(Relation input, Table table, KeySpec key, List<KeyDomain> domains) {
    if (!table.latest().isEmpty() && !table.earliest().isEmpty()) {
      throw Problem.invalid(
              table.name().orElse("A table")
                  + " cannot keep both its latest and its earliest rows.")
          .within("latest");
    }
    boolean greatest = table.earliest().isEmpty();
    List<String> by = greatest ? table.latest() : table.earliest();
    return by.isEmpty() ? input : of(input, key, domains, by, greatest ? "latest" : "earliest");
  }

  static Relation of(
      Relation input, KeySpec key, List<KeyDomain> domains, List<String> by, String option) {
    try {
      return new LatestRelation(
          input,
          key,
          domains,
          by.stream()
              .map(name -> KeyRef.resolve(name, input).ranking(option.equals("latest")))
              .toList(),
          option,
          Message.of(
              "Add a column that tells them apart to {} for {}.",
              Message.option(option),
              input.name()),
          null);
    } catch (Problem e) {
      throw e.within(option);
    }
  }

  @Override
  public Stage stage(List<Pick> wanted) {
    List<Integer> read =
        Relation.needed(
            wanted,
            Stream.concat(key.columns().stream(), order.stream().map(OrderColumn::column))
                .map(column -> column.path().get(0)));
    IntUnaryOperator moved = Relation.within(read);
    Stage rows = input.reading(read);
    // A key is left out: its spellings may differ where the join takes them for one.
    List<Integer> used =
        wanted.stream()
            .map(Pick::position)
            .filter(
                position ->
                    key.columns().stream()
                        .noneMatch(column -> column.path().equals(List.of(position))))
            .map(moved::applyAsInt)
            .filter(field -> partial == null || field < read.size() - 1)
            .distinct()
            .toList();
    Latest latest =
        new Latest(
            rows.schema(),
            key.moved(moved),
            domains,
            order.stream().map(column -> column.moved(moved)).toList(),
            used,
            option,
            advice,
            partial);
    return Relation.picking(wanted, new Stage.GroupByKey(rows, latest, true), read);
  }
}
