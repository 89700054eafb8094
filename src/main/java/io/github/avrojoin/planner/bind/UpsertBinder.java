package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.TextEdit;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.reconcile.Gaps;
import io.github.avrojoin.operator.reconcile.UpsertRows;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Absent;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Upsert;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.SourceTable;
import io.github.avrojoin.storage.table.TableScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Plans an upsert: the winning change of each key, in a full join with the base. */
public final class UpsertBinder {
  private final Upsert upsert;
  private final List<OpenTable> open;
  private final PairedTables tables;
  private final ChangeColumns changes;
  private final Optional<HistoryBinding> history;
  private final List<UpsertRows.KeyPaths> keys = new ArrayList<>();
  private final List<OrderColumn> baseOrder = new ArrayList<>();
  private final List<OrderColumn> changeOrder = new ArrayList<>();

  /** The result's columns, and for each its position in the changes, or -1. */
  private final List<Column> columns = new ArrayList<>();

  private final List<Integer> sources = new ArrayList<>();

  private UpsertBinder(Upsert upsert, List<OpenTable> open) {
    this.upsert = upsert;
    this.open = open;
    tables = paired(upsert, open);
    changes = new ChangeColumns(open.get(1), tables.right, upsert.ignore());
    SourceTable source = open.get(1).source();
    boolean mayLeaveOut =
        source.format().takes("rows-at")
            || source.files().stream().map(file -> file.layout().schema()).distinct().count() > 1;
    StepBinding.refuseIf(
        mayLeaveOut
            && changes.hasRecordsOfArrays()
            && !upsert.absent().equals(Optional.of(Absent.NULL)),
        "absent",
        Message.of(
            "A field that a record in an array of {} leaves out is read as null, and would erase a"
                + " value. If that is meant, add --absent null.",
            Display.visible(tables.right.name())));
    history = HistoryBinding.of(upsert, tables);
    Table base = upsert.base();
    Table given = upsert.step().table();
    StepBinding.refuseIf(
        upsert.deleteMissing()
            && !(base.where().containsAll(given.where())
                && base.filter().containsAll(given.filter())),
        "delete-missing",
        Message.of(
            "--delete-missing would delete every key that a condition leaves out of {}.\n"
                + "If that is meant, convert the rows that meet it to a table first, and apply"
                + " that.",
            Display.visible(tables.right.name())));
  }

  private static PairedTables paired(Upsert upsert, List<OpenTable> open) {
    if (open.stream().map(OpenTable::request).anyMatch(StepInputs::foldsRows)) {
      throw Problem.invalid(
          Message.of(
              "The tables of an upsert take no latest or earliest, and no totals. It has"
                  + " --order-by."));
    }
    return PairedTables.ofUpsert(open, upsert.step());
  }

  /**
   * {@code head} is what the base's files start with, if they are text that is to stay as it is.
   */
  public static Stage bind(
      Upsert upsert, List<OpenTable> tables, Optional<String> head, Feedback feedback) {
    return new UpsertBinder(upsert, tables).bind(head, feedback);
  }

  private Stage bind(Optional<String> head, Feedback feedback) {
    StepBinding step =
        new StepBinding(
            upsert.step().withType(JoinType.FULL),
            tables.left,
            tables.right,
            Optional.empty(),
            true);
    upsert.step().keys().forEach(this::addKey);
    tables
        .pairs
        .entrySet()
        .removeIf(pair -> changes.ignores(pair.getValue()) && !tables.keys.contains(pair.getKey()));
    history.ifPresent(HistoryBinding::unpair);
    upsert.orderBy().forEach(this::addOrder);
    addColumns();
    history.ifPresent(
        binding -> {
          binding.requireColumns(columns);
          changes.use(binding.at);
        });
    Optional<Expression> deleteWhen =
        upsert.deleteWhen().map(text -> Expression.parse(text, ResolvedColumn.scope(tables.right)));
    deleteWhen.ifPresent(changes::use);
    accountForColumns(feedback);

    List<Integer> carried =
        Stream.of(
                sources.stream().filter(source -> source >= 0),
                deleteWhen.stream().flatMap(test -> test.fields().stream()),
                timeFields().stream(),
                keys.stream().map(key -> key.change().get(0)),
                changeOrder.stream().map(order -> order.column().path().get(0)),
                Stream.of(tables.right.columns().size()))
            .flatMap(positions -> positions)
            .distinct()
            .sorted()
            .toList();
    IntUnaryOperator moved = Relation.within(carried);
    Gaps gaps = new Gaps(origins(moved), deleteWhen.map(test -> test.moved(moved)).orElse(null));
    Relation marked =
        withHidden(
            open.get(1), HiddenColumn.ABSENT.beside(ResolvedColumn.plain(tables.right.columns())));

    UpsertRows rows =
        new UpsertRows(
            sources.stream().map(moved::applyAsInt).toList(),
            keys.stream()
                .map(
                    key ->
                        new UpsertRows.KeyPaths(
                            key.base(),
                            Stream.concat(
                                    Stream.of(moved.applyAsInt(key.change().get(0))),
                                    key.change().stream().skip(1))
                                .toList()))
                .toList(),
            carried.stream().map(position -> marked.columns().get(position).valueFormat()).toList(),
            gaps,
            upsert.absent().orElse(null),
            List.copyOf(baseOrder),
            changeOrder.stream()
                .limit(baseOrder.size())
                .map(column -> column.moved(moved))
                .toList(),
            open.get(0).request().add().stream()
                .map(added -> Column.names(columns).indexOf(added.name()))
                .collect(Collectors.toSet()),
            upsert.deleteMissing());
    ResultRows applying =
        history
            .<ResultRows>map(binding -> binding.rows(rows, columns, changeOrder, moved))
            .orElse(rows);
    Relation left = tables.left;
    if (head.isPresent()) {
      Column text = HiddenColumn.TEXT.beside(columns);
      text.field().addProp(TextEdit.HEAD, head.get());
      columns.add(text);
      left = withHidden(open.get(0), text);
    }
    Relation right =
        history.isPresent()
            ? GatheredRelation.of(marked, step.keys.spec(Side.RIGHT))
            : winners(marked, step, gaps);
    left = history.isPresent() ? GatheredRelation.of(left, step.keys.spec(Side.LEFT)) : left;
    JoinedRelation join = new JoinedRelation(0, step, left, right, true);
    JoinedRelation.Input base = join.carrying(Side.LEFT, left.all(), true);
    List<Integer> travelling =
        Stream.concat(carried.stream(), right.all().stream().skip(marked.columns().size()))
            .toList();
    Stage.Join stage =
        join.joining(
            base,
            join.carrying(Side.RIGHT, travelling, false),
            Records.like(base.stage().schema(), columns),
            applying);
    // Faults of the request that tasks would otherwise meet.
    applying.bind(stage.spec(), row -> {});
    return stage;
  }

  private Relation winners(Relation marked, StepBinding step, Gaps gaps) {
    return new LatestRelation(
        marked,
        step.keys.spec(Side.RIGHT),
        step.keys.domains,
        changeOrder,
        "order-by",
        upsert.orderBy().isEmpty()
            ? Message.of(
                "Say which of a key's changes in {} is the last with --order-by.",
                Display.visible(marked.name()))
            : Message.of("Add a column that tells them apart to --order-by."),
        gaps);
  }

  /** The columns of the changes that give a history its times. */
  private Set<Integer> timeFields() {
    return history.map(binding -> binding.at.fields()).orElse(Set.of());
  }

  /** The table's rows with a last column that its scan fills. The others keep their positions. */
  private static Relation withHidden(OpenTable table, Column hidden) {
    SourceTable source = table.source();
    Schema schema =
        Records.like(
            source.schema(), Stream.concat(source.columns().stream(), Stream.of(hidden)).toList());
    Relation rows =
        Shaping.table(
            table.withSource(
                source.withScan(
                    new TableScan(schema, source.scan().untyped(), source.scan().valueFormat()))));
    int position = source.columns().size();
    return new ProjectedRelation(
        rows,
        Stream.concat(rows.all().stream().filter(other -> other != position), Stream.of(position))
            .map(each -> ProjectedRelation.Item.taken(rows, each))
            .toList());
  }

  private void addKey(ColumnPair key) {
    KeyRef base = KeyRef.resolve(key.left(), tables.left);
    KeyRef change = KeyRef.resolve(key.right(), tables.right);
    keys.add(new UpsertRows.KeyPaths(base.path(), change.path()));
    changes.use(change);
    if (base.path().size() == 1 && change.path().size() > 1) {
      tables.pairs.remove(base.path().get(0));
    }
  }

  private void addOrder(String name) {
    KeyRef change = KeyRef.resolve(name, tables.right);
    changes.use(change);
    OrderColumn alone = change.ranking(true);
    // A later column says nothing of a row's age unless the base has those before it.
    Optional<KeyRef> base =
        baseOrder.size() < changeOrder.size() ? Optional.empty() : inBase(change);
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

  private Optional<KeyRef> inBase(KeyRef change) {
    return paired(change)
        .or(
            () ->
                tables.pairs.entrySet().stream()
                    .filter(pair -> changes.copies(pair.getValue(), change))
                    .findFirst()
                    .map(pair -> tables.ref(Side.LEFT, pair.getKey())));
  }

  private Optional<KeyRef> paired(KeyRef change) {
    return tables.pairs.entrySet().stream()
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
  }

  private void addColumns() {
    columns.addAll(ResolvedColumn.plain(tables.left.columns()));
    tables.left.all().forEach(position -> sources.add(tables.pairs.getOrDefault(position, -1)));
    for (String name : upsert.addColumns()) {
      if (history.isPresent() && history.get().names(name)) {
        if (Names.find(name, Column.names(columns)) < 0) {
          sources.add(-1);
          columns.add(history.get().added(name));
        }
        continue;
      }
      int source = ResolvedColumn.require(name, tables.right.columns(), tables.right.name());
      if (!sources.contains(source)) {
        sources.add(source);
        columns.add(tables.right.columns().get(source).column().nullable());
      }
    }
  }

  private void accountForColumns(Feedback feedback) {
    Map<Integer, Column> targets = new HashMap<>();
    List<String> unfilled = new ArrayList<>();
    for (int field = 0; field < columns.size(); field++) {
      List<Integer> path = List.of(field);
      if (sources.get(field) >= 0) {
        targets.put(sources.get(field), columns.get(field));
      } else if (keys.stream().noneMatch(key -> key.base().equals(path))) {
        unfilled.add(columns.get(field).name());
      }
    }
    changes.requireAllUsed(targets, unfilled, tables.left.name());
    List<String> leftOut =
        tables.right.all().stream()
            .filter(
                position ->
                    !targets.containsKey(position)
                        && !changes.ignores(position)
                        && !timeFields().contains(position)
                        && keys.stream().noneMatch(key -> key.change().get(0).equals(position)))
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
  }

  /**
   * With {@code --absent null} no column has an origin, so what is left out stays the null that it
   * is read as.
   */
  private Map<Integer, Gaps.Origin> origins(IntUnaryOperator moved) {
    Map<Integer, Gaps.Origin> origins = new HashMap<>();
    sources.stream()
        .filter(source -> source >= 0)
        .forEach(
            source ->
                origins.put(
                    moved.applyAsInt(source),
                    upsert.absent().equals(Optional.of(Absent.NULL))
                        ? new Gaps.Origin(List.of(), false)
                        : changes.origin(source)));
    return origins;
  }

  /** The base, with the types that were found in JSON widened to take the changes. */
  public static OpenTable widenedBase(Upsert upsert, List<OpenTable> open) {
    PairedTables tables = paired(upsert, open);
    SourceTable base = open.get(0).source();
    Map<String, Schema> incoming = new HashMap<>();
    tables.pairs.forEach(
        (left, right) ->
            incoming.put(
                tables.name(Side.LEFT, left), tables.right.columns().get(right).column().type()));
    HistoryBinding.of(upsert, tables).ifPresent(binding -> incoming.putAll(binding.incoming()));
    upsert
        .step()
        .keys()
        .forEach(
            key -> incoming.remove(KeyRef.resolve(key.left(), tables.left).top().column().name()));
    incoming
        .keySet()
        .removeIf(
            name ->
                upsert.base().types().keySet().stream()
                    .anyMatch(typed -> Names.loose(typed).equals(Names.loose(name))));
    List<DataFile> files = base.format().widened(base.files(), incoming);
    List<Column> columns = new ArrayList<>(base.columns());
    // The columns of folders follow those that are stored.
    Column.of(files.get(0).layout().schema())
        .forEach(column -> columns.set(column.field().pos(), column));
    return open.get(0)
        .withSource(
            base.withFiles(files)
                .withScan(
                    new TableScan(
                        Records.like(base.schema(), columns),
                        base.scan().untyped(),
                        base.scan().valueFormat())));
  }
}
