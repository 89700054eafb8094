package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.reconcile.HistoryRows;
import io.github.avrojoin.operator.reconcile.UpsertRows;
import io.github.avrojoin.spec.Upsert;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** Resolves the two columns of a history, and the time of its changes. */
final class HistoryBinding {
  private static final Pattern BARE_DATE = Pattern.compile("\\s*\\d{4}-\\d\\d-\\d\\d.*");

  final Expression at;
  private final ValueType type;
  private final Upsert upsert;
  private final PairedTables tables;
  private final List<String> names;

  private HistoryBinding(Upsert upsert, Upsert.History history, String time, PairedTables tables) {
    this.upsert = upsert;
    this.tables = tables;
    names = List.of(history.from(), history.to());
    StepBinding.refuseIf(
        Names.loose(history.from()).equals(Names.loose(history.to())),
        "history",
        Message.of("--history needs two different columns."));
    StepBinding.refuseIf(
        BARE_DATE.matcher(time).matches(),
        "at",
        Message.of(
            "--at is SQL, in which {} is a subtraction. Put a time in single quotes, as in date"
                + " '2024-03-01'.",
            Display.quote(time)));
    at = Expression.parse(time, ResolvedColumn.scope(tables.right));
    type = at.compile(ResolvedColumn.plain(tables.right.columns())).type();
    StepBinding.refuseIf(
        upsert.deleteMissing() && !at.fields().isEmpty(),
        "at",
        Message.of(
            "With --delete-missing, --at must be a constant such as date '2024-03-01', since a"
                + " missing key has no change to take its time from."));
  }

  /** Empty if the upsert keeps no history. */
  static Optional<HistoryBinding> of(Upsert upsert, PairedTables tables) {
    StepBinding.refuseIf(
        upsert.history().isPresent() != upsert.at().isPresent(),
        "history",
        Message.of("--history and --at go together."));
    return upsert
        .history()
        .map(history -> new HistoryBinding(upsert, history, upsert.at().orElseThrow(), tables));
  }

  /** Whether a typed name is that of either column. */
  boolean names(String typed) {
    return Names.find(typed, names) >= 0;
  }

  /** Those of the two columns that the base has, with the type that will be put into them. */
  Map<String, Schema> incoming() {
    Map<String, Schema> types = new HashMap<>();
    inBase().forEach(position -> types.put(tables.name(Side.LEFT, position), type.columnType()));
    return types;
  }

  private List<Integer> inBase() {
    return names.stream()
        .map(name -> ResolvedColumn.find(name, tables.left.columns()))
        .filter(position -> position >= 0)
        .toList();
  }

  /** Keeps the changes from filling the two columns by name. */
  void unpair() {
    for (int position : inBase()) {
      String name = Display.quote(tables.name(Side.LEFT, position));
      StepBinding.refuseIf(
          upsert.step().keys().stream()
              .anyMatch(key -> KeyRef.resolve(key.left(), tables.left).path().get(0) == position),
          "history",
          Message.of(
              "{} cannot be in both --on and --history: all versions of a row have one key.",
              name));
      Integer partner = tables.pairs.remove(position);
      StepBinding.refuseIf(
          partner != null && !at.fields().contains(partner),
          "history",
          Message.of(
              "{} has the column {} too, but --at sets that. Use the column in --at, or leave it"
                  + " out with --ignore.",
              Display.visible(tables.right.name()),
              name));
    }
  }

  /** The new column of this name, for a base that lacks it. */
  Column added(String name) {
    return Column.of(name, type.columnType());
  }

  /** {@code columns} are the result's, and {@code moved} finds a column in a change. */
  HistoryRows rows(
      UpsertRows rows, List<Column> columns, List<OrderColumn> order, IntUnaryOperator moved) {
    List<Integer> fields = names.stream().map(name -> position(name, columns)).toList();
    List<KeyRef> refs = fields.stream().map(field -> alone(field, columns.get(field))).toList();
    StepBinding.refuseIf(
        !refs.get(1).type().isNullable(),
        "history",
        Message.of(
            "{} allows no null, by which --history knows the current version.", refs.get(1)));
    refs.forEach(this::requireOneSpelling);
    Schema readAs = OrderedBinding.sharedType("history", refs, KeySpec.numberOrTimestamp());
    IntFunction<HistoryRows.Bound> bound =
        i ->
            new HistoryRows.Bound(
                fields.get(i),
                new OrderColumn(
                    refs.get(i).typed(),
                    OrderedBinding.orderedColumn(refs.get(i), readAs),
                    false,
                    false));
    return new HistoryRows(
        rows,
        bound.apply(0),
        bound.apply(1),
        at.moved(moved),
        order.stream().map(column -> column.moved(moved)).toList());
  }

  /** Refuses a column that the base lacks, and that is not to be added. */
  void requireColumns(List<Column> columns) {
    names.forEach(name -> position(name, columns));
  }

  private int position(String name, List<Column> columns) {
    int position = Names.find(name, Column.names(columns));
    StepBinding.refuseIf(
        position < 0,
        "history",
        Message.of(
            "{}\nTo start a history, name both columns in --add-columns too.",
            Names.missing(name, Column.names(columns), tables.left.name())));
    return position;
  }

  /** A column of the result, as the only field of a record. */
  private KeyRef alone(int field, Column column) {
    ResolvedColumn resolved =
        field < tables.left.columns().size()
            ? tables.left.columns().get(field)
            : ResolvedColumn.computed(column.name(), type);
    KeyRef ref = new KeyRef(column.name(), tables.left.name(), List.of(0), resolved, column.type());
    StepBinding.refuseIf(
        KeyDomain.of(column.type()).isEmpty(),
        "history",
        Message.of("--history needs times or numbers, which {} is not.", ref));
    return ref;
  }

  /** Text takes a time as the change spells it, and is then read by the base's patterns. */
  private void requireOneSpelling(KeyRef column) {
    ValueFormat stored = column.top().valueFormat();
    ValueFormat given =
        type.family() == ValueType.Family.TEXT ? type.valueFormat() : ValueFormat.PLAIN;
    boolean alike =
        Objects.equals(stored.dateFormat(), given.dateFormat())
            && Objects.equals(stored.timestampFormat(), given.timestampFormat());
    StepBinding.refuseIf(
        column.domain() == KeyDomain.TEXT && !alike,
        "history",
        Message.of(
            "{} is text in another pattern than that of --at. Give the columns that have a pattern"
                + " their type, with --left-types or --right-types.",
            column));
  }
}
