package io.github.avrojoin.operator.reconcile;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.expression.Conversions;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.ValueFault;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.NullTests;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.stats.TaskStats;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reads and sets the start and the end of a version, which is a row with the result's visible
 * columns.
 */
final class Periods {
  /** What other tools put in place of a null end. */
  private static final Pattern FOREVER =
      Pattern.compile("(?i)9999-.*|2999-12-31.*|99991231|\\d\\d[./]\\d\\d[./]9999.*|\\+?infinity");

  /** A time as it sorts, and as each of the two columns holds it. */
  record Time(Key order, ByteSlice asStart, ByteSlice asEnd) {}

  private final HistoryRows history;
  private final JoinSpec spec;
  private final Row version;
  private final Limit start;
  private final Limit end;
  private final Term at;
  private final FieldCodec atCodec;
  private final OrderEncoder atOrder;
  private final RowBatcher single;
  private final @Nullable Time constant;
  private final ByteSlice value = new ByteSlice();
  private final ByteBuilder scratch = new ByteBuilder();

  Periods(HistoryRows history, JoinSpec spec) {
    this.history = history;
    this.spec = spec;
    Schema shown = HiddenColumn.TEXT.cutFrom(spec.result());
    version = new Row(shown);
    at = history.at().compile(Column.of(spec.right().payload()));
    atCodec = new FieldCodec(at.type().columnType());
    single = new RowBatcher(spec.right().payload(), 1);
    start = new Limit(shown, history.from());
    end = new Limit(shown, history.to());
    atOrder =
        new OrderEncoder(
            start.alone,
            List.of(
                new OrderColumn(
                    history.at().text(), history.from().order().column(), false, false)),
            "at");
    constant =
        at.constant()
            ? time(new Batch(0).reset(1), reason -> Problem.invalid(Message.of("--at {}.", reason)))
            : null;
  }

  /** One of the two columns. */
  private final class Limit {
    final int field;
    final Column column;
    final Schema alone;
    final Row row;
    final Predicate<Row> isNull;
    final OrderEncoder order;
    final Recoder conversion;

    Limit(Schema shown, HistoryRows.Bound bound) {
      field = bound.field();
      column = Column.of(shown.getFields().get(field));
      alone = Records.project(shown, List.of(field));
      row = new Row(alone);
      isNull = NullTests.of(shown, field);
      order = new OrderEncoder(alone, List.of(bound.order()), "history");
      conversion =
          Conversions.lossless(at.type().columnType(), column.type(), at.type().valueFormat())
              .orElseThrow(
                  () ->
                      Problem.invalid(
                          Message.of(
                              "--at is {}, which cannot become the {} of the column {} of {}.",
                              at.type(),
                              Types.describe(column.type()),
                              Display.quote(column.name()),
                              spec.left().name())));
    }

    ByteSlice convert(ByteBuilder time, Function<Message, Problem> failure) {
      ByteBuilder converted = new ByteBuilder();
      try {
        conversion.recode(time.slice(), converted);
      } catch (ValueFault fault) {
        throw failure.apply(
            Message.of(
                "does not fit the column {} of {}: {}",
                Display.quote(column.name()),
                spec.left().name(),
                fault.reason()));
      }
      return converted.slice();
    }

    Key orderOf(ByteSlice shownRow) {
      return sorting(order, row.wrap(version.wrap(shownRow).field(field, value)));
    }

    ByteSlice set(ByteSlice shownRow, ByteSlice encoded) {
      version.wrap(shownRow).field(field, value);
      scratch.clear();
      scratch.add(shownRow.array, shownRow.from, value.from);
      encoded.copyTo(scratch);
      scratch.add(shownRow.array, value.to, shownRow.to);
      return ByteSlice.of(scratch.toArray());
    }
  }

  private Key sorting(OrderEncoder order, Row alone) {
    scratch.clear();
    order.encode(alone, scratch);
    return new Key(scratch.slice());
  }

  /** When a change takes effect. */
  Time timeOf(ByteSlice change) {
    if (constant != null) {
      return constant;
    }
    single.add(change);
    return time(
        single.take(),
        reason ->
            Problem.badData(
                Message.of(
                    "For a change of the key {} in {}, --at {}.",
                    ChangedRows.describeKey(spec, Side.RIGHT, change),
                    Display.visible(spec.right().name()),
                    reason)));
  }

  /** The time of all changes, which the request has proved to be one. */
  Time constantTime() {
    return requireNonNull(constant);
  }

  /** A time sorts as it will be stored, so that a later run finds it in the same place. */
  private Time time(Batch change, Function<Message, Problem> failure) {
    Flat found = at.evaluate(change).flat();
    if (found.nulls[0]) {
      throw failure.apply(Message.of("is null, but a version needs a time"));
    }
    ByteBuilder time = new ByteBuilder();
    atCodec.encode(found, 0, time);
    ByteSlice asStart = start.convert(time, failure);
    return new Time(sorting(atOrder, start.row.wrap(asStart)), asStart, end.convert(time, failure));
  }

  boolean isCurrent(ByteSlice row) {
    return end.isNull.test(version.wrap(row));
  }

  /** Null if the version has held since ever. */
  @Nullable Key startOf(ByteSlice row) {
    return start.isNull.test(version.wrap(row)) ? null : start.orderOf(row);
  }

  /** The end of a version whose key has no current one. */
  Key endOf(ByteSlice row) {
    scratch.clear();
    Printers.of(end.column.type()).print(version.wrap(row).field(end.field, value), scratch);
    String printed = scratch.toString();
    // Such a key would pass for deleted, and all its changes for stale.
    if (FOREVER.matcher(printed).matches()) {
      throw Problem.badData(
          Message.of(
              "The column {} of {} holds {}, but --history knows the current version by a null"
                  + " there.\n"
                  + "Make such ends null first, with nullif in the --add of convert.",
              Display.quote(end.column.name()),
              Display.visible(spec.left().name()),
              Display.quote(printed)));
    }
    return end.orderOf(row);
  }

  /** Lets the next new row start at a time, and have no end. */
  void prepare(ChangedRows rows, Time time) {
    rows.setFallback(history.from().field(), time.asStart.toArray());
    rows.setFallback(history.to().field(), Types.encodedNull(end.column.type()));
  }

  /** A copy of a version with another start. */
  ByteSlice starting(ByteSlice row, Time time) {
    return start.set(row, time.asStart);
  }

  /** A copy of a version with an end. */
  ByteSlice ending(ByteSlice row, Time time) {
    return end.set(row, time.asEnd);
  }

  void finish(TaskStats stats) {
    Stream.of(start.order, end.order, atOrder)
        .forEach(order -> stats.add(HistoryRows.Seen.TIMES, order.orders().get(0)));
  }
}
