package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.NamedExpression;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Applies the shaping options of a table, and those of the result, in their fixed order. */
final class Shaping {
  private static final Pattern DIRECTED = Pattern.compile("(?is)(.*?)\\s+(asc|desc)");

  private Shaping() {}

  /** A table up to its distinct rows. Its latest ones and its totals depend on the join's key. */
  static Relation table(OpenTable table) {
    Table request = table.request();
    try {
      Relation rows = new TableRelation(table);
      for (String column : request.unnest()) {
        Relation nested = rows;
        rows = within("unnest", () -> UnnestedRelation.of(nested, column));
      }
      rows = computed(rows, request.add(), request.filter());
      return request.distinct() ? new DistinctRelation(rows, true) : rows;
    } catch (Problem e) {
      throw request.name().map(name -> e.within("tables", name)).orElse(e);
    }
  }

  private static Relation computed(
      Relation input, List<NamedExpression> added, List<String> filters) {
    Relation rows = input;
    for (NamedExpression column : added) {
      Relation before = rows;
      rows = within("add", () -> ProjectedRelation.adding(before, column));
    }
    Relation all = rows;
    return within("filter", () -> FilteredRelation.of(all, filters));
  }

  private static <T> T within(String key, Supplier<T> binding) {
    try {
      return binding.get();
    } catch (Problem e) {
      throw e.within(key);
    }
  }

  static Stage result(Relation joined, Join request) {
    Relation rows = latest(computed(joined, request.add(), request.filter()), request);
    if (!request.groupBy().isEmpty() || !request.agg().isEmpty()) {
      rows = TotalsBinding.ofResult(rows, request.groupBy(), request.agg());
    }
    Relation result = sorted(rows, SelectBinding.of(rows, request), request);
    return request
        .outputSchema()
        .map(target -> within("output-schema", () -> OutputSchemaBinding.bind(result, target)))
        .orElseGet(() -> result.reading(result.all()));
  }

  private static Relation latest(Relation rows, Join request) {
    if (request.latest().isEmpty() != request.per().isEmpty()) {
      throw Problem.invalid(Message.of("--latest COLS and --per KEYS go together."));
    }
    if (request.latest().isEmpty()) {
      return rows;
    }
    List<KeyRef> per = request.per().stream().map(name -> KeyRef.resolve(name, rows)).toList();
    KeySpec key =
        new KeySpec(
            per.stream().map(ref -> ref.column(KeyNormalization.EXACT, null)).toList(),
            false,
            KeySpec.Ordered.NONE);
    return LatestRelation.of(
        rows, key, per.stream().map(KeyRef::domain).toList(), request.latest(), "latest");
  }

  private static Relation sorted(
      Relation rows, List<ProjectedRelation.Item> selected, Join request) {
    List<ProjectedRelation.Item> items = new ArrayList<>(selected);
    List<OrderColumn> order = new ArrayList<>();
    for (String typed : request.sortBy()) {
      order.add(within("sort-by", () -> sortColumn(typed, rows, items, request.distinct())));
    }
    Relation result = new ProjectedRelation(rows, items);
    result = request.distinct() ? new DistinctRelation(result, false) : result;
    return order.isEmpty() && request.limit().isEmpty()
        ? result
        : new SortedRelation(
            result,
            new Stage.Order(order, false, request.limit().orElse(Long.MAX_VALUE)),
            selected.size());
  }

  /** A column that has been left out is added to {@code items} again. */
  private static OrderColumn sortColumn(
      String typed, Relation rows, List<ProjectedRelation.Item> items, boolean distinct) {
    List<ResolvedColumn> shown = new ProjectedRelation(rows, items).columns();
    Matcher directed = DIRECTED.matcher(typed);
    boolean hasDirection =
        directed.matches()
            && !ResolvedColumn.names(shown).contains(typed)
            && !ResolvedColumn.names(rows.columns()).contains(typed);
    String name = hasDirection ? directed.group(1) : typed;
    boolean descending = hasDirection && directed.group(2).equalsIgnoreCase("desc");
    if (KeyRef.find(name, shown, "The result").isPresent()) {
      return KeyRef.resolve(name, shown, "The result").sorting(descending);
    }
    KeyRef dropped = KeyRef.resolve(name, rows.columns(), "The result");
    if (distinct) {
      throw Problem.invalid(
          Message.of(
              "--sort-by {} needs a column of the selection: with --distinct, one row stands for"
                  + " many values of any other.",
              Display.quote(name)));
    }
    ProjectedRelation.Item item = ProjectedRelation.Item.taken(rows, dropped.path().get(0));
    items.add(item.named(Names.claim(item.name(), new HashSet<>(ResolvedColumn.names(shown)))));
    return dropped.sorting(descending).moved(position -> items.size() - 1);
  }
}
