package io.github.avrojoin.reconcile;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.expression.Conversions;
import io.github.avrojoin.expression.Expression;
import io.github.avrojoin.expression.ValueFault;
import io.github.avrojoin.key.ContentKey;
import io.github.avrojoin.key.KeyEncoder;
import io.github.avrojoin.key.OrderColumn;
import io.github.avrojoin.key.OrderEncoder;
import io.github.avrojoin.key.UntypedOrder;
import io.github.avrojoin.match.JoinSpec;
import io.github.avrojoin.match.ResultRows;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Recoder;
import io.github.avrojoin.row.Resolution;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.RowSink;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.stats.TaskStats;
import io.github.avrojoin.value.ValueFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Applies the winning change of each key. The left payload is the whole row of the base.
 *
 * @param sources for each field of the result its position in a change, or -1
 * @param keys the fields of the result that a change to an existing row leaves alone
 * @param valueFormats how each field of a change is read if it is text
 * @param baseOrder the base's columns that tell a stale change; none if it lacks them
 * @param changeOrder the same columns of a change
 */
public record UpsertRows(
    List<Integer> sources,
    Set<Integer> keys,
    List<ValueFormat> valueFormats,
    @Nullable Expression deleteWhen,
    List<OrderColumn> baseOrder,
    List<OrderColumn> changeOrder)
    implements ResultRows {
  /** What a change that has won its key comes to. */
  public enum Outcome implements TaskStats.Counter {
    INSERTED,
    UPDATED,
    UNCHANGED,
    DELETED,
    STALE,
    ABSENT
  }

  /** The untyped values of one column of the order, in both tables. */
  public record Order(int column) implements TaskStats.Statistic<UntypedOrder> {}

  @Override
  public Optional<String> needsUniqueKeysFor() {
    return Optional.of("an upsert");
  }

  @Override
  public Builder bind(JoinSpec spec, RowSink result) {
    return new Applier(this, spec, result);
  }

  @SuppressWarnings("EnumOrdinal") // An array is the cheapest counter for a loop over rows.
  private static final class Applier implements Builder {
    private final RowSink result;
    private final Row base;
    private final Row change;
    private final int baseFields;
    private final Predicate<Row> deletes;
    private final OrderEncoder baseRanks;
    private final OrderEncoder changeRanks;
    private final Recoder content;
    private final List<Runnable> inserting = new ArrayList<>();
    private final List<Runnable> updating = new ArrayList<>();
    private final ByteBuilder addedNulls = new ByteBuilder();
    private final long[] outcomes = new long[Outcome.values().length];
    private final ByteBuilder out = new ByteBuilder();
    private final ByteBuilder widened = new ByteBuilder();
    private final ByteBuilder first = new ByteBuilder();
    private final ByteBuilder second = new ByteBuilder();
    private final ByteSlice value = new ByteSlice();

    Applier(UpsertRows upsert, JoinSpec spec, RowSink result) {
      this.result = result;
      Schema changes = spec.right().payload();
      base = new Row(spec.left().payload());
      change = new Row(changes);
      baseFields = spec.left().payload().getFields().size();
      deletes =
          upsert.deleteWhen == null ? row -> false : upsert.deleteWhen.test(Column.of(changes));
      baseRanks = new OrderEncoder(spec.left().payload(), upsert.baseOrder, "order-by");
      changeRanks = new OrderEncoder(changes, upsert.changeOrder, "order-by");
      content = ContentKey.of(spec.result());
      for (Column column : Column.of(spec.result())) {
        int field = column.field().pos();
        int source = upsert.sources.get(field);
        Runnable taking =
            source < 0
                ? defaulting(column, spec)
                : converting(source, column, upsert.valueFormats.get(source), spec);
        inserting.add(taking);
        updating.add(
            source < 0 || upsert.keys.contains(field)
                ? () -> base.field(field, value).copyTo(out)
                : taking);
        if (field >= baseFields) {
          addedNulls.add(Types.encodedNull(column.type()));
        }
      }
    }

    private Runnable defaulting(Column column, JoinSpec spec) {
      if (!column.field().hasDefaultValue() && !column.type().isNullable()) {
        return () -> {
          throw Problem.badData(
              Message.of(
                  "The new row of the key {} has no value for the column {}: {} lacks it, and it"
                      + " has no default and allows no null.",
                  describeKey(spec),
                  Display.quote(column.name()),
                  spec.right().name()));
        };
      }
      byte[] fallback = Resolution.encodedDefault(column.field());
      return () -> out.add(fallback);
    }

    private Runnable converting(int source, Column column, ValueFormat valueFormat, JoinSpec spec) {
      Schema from = spec.right().payload().getFields().get(source).schema();
      Recoder conversion =
          Conversions.lossless(from, column.type(), valueFormat)
              .orElseThrow(
                  () ->
                      Problem.invalid(
                          "The column "
                              + Display.quote(column.name())
                              + " is "
                              + Types.describe(from)
                              + " in "
                              + spec.right().name()
                              + ", which cannot become the "
                              + Types.describe(column.type())
                              + " of "
                              + spec.left().name()
                              + "."));
      return () -> {
        try {
          conversion.recode(change.from(source, value), out);
        } catch (ValueFault fault) {
          throw Problem.badData(
              Message.of(
                  "The change of the key {} does not fit the column {} of {}: {}.",
                  describeKey(spec),
                  Display.quote(column.name()),
                  spec.left().name(),
                  fault.reason()));
        }
      };
    }

    /** A change travels with all the columns that are read of it, and so has its key. */
    private String describeKey(JoinSpec spec) {
      KeyEncoder keys = new KeyEncoder(spec.right().input(), spec.right().key());
      keys.encode(change);
      return Display.quote(spec.describe(keys.key()));
    }

    @Override
    public void emit(@Nullable ByteSlice left, @Nullable ByteSlice right) throws IOException {
      if (right == null) {
        result.accept(widen(requireNonNull(left)));
      } else {
        change.wrap(right);
        outcomes[(left == null ? insert() : update(left)).ordinal()]++;
      }
    }

    private ByteSlice widen(ByteSlice row) {
      if (addedNulls.length() == 0) {
        return row;
      }
      widened.clear();
      row.copyTo(widened);
      widened.add(addedNulls);
      return widened.slice();
    }

    private Outcome insert() throws IOException {
      if (deletes.test(change)) {
        return Outcome.ABSENT;
      }
      result.accept(build(inserting));
      return Outcome.INSERTED;
    }

    private Outcome update(ByteSlice row) throws IOException {
      base.wrap(row);
      ByteSlice before = widen(row);
      if (isStale()) {
        result.accept(before);
        return Outcome.STALE;
      }
      if (deletes.test(change)) {
        return Outcome.DELETED;
      }
      ByteSlice after = build(updating);
      boolean same = after.compareWith(before) == 0 || hasSameContent(before, after);
      result.accept(same ? before : after);
      return same ? Outcome.UNCHANGED : Outcome.UPDATED;
    }

    private boolean isStale() {
      first.clear();
      second.clear();
      baseRanks.encode(base, first);
      changeRanks.encode(change, second);
      return first.slice().compareWith(second.slice()) < 0;
    }

    private boolean hasSameContent(ByteSlice a, ByteSlice b) {
      first.clear();
      second.clear();
      content.recode(value.set(a), first);
      content.recode(value.set(b), second);
      return first.slice().sameAs(second);
    }

    private ByteSlice build(List<Runnable> fields) {
      out.clear();
      fields.forEach(Runnable::run);
      return out.slice();
    }

    @Override
    public void finish(TaskStats stats) {
      for (Outcome outcome : Outcome.values()) {
        stats.count(outcome, outcomes[outcome.ordinal()]);
      }
      for (int column = 0; column < baseRanks.orders().size(); column++) {
        stats.add(new Order(column), baseRanks.orders().get(column));
        stats.add(new Order(column), changeRanks.orders().get(column));
      }
    }
  }
}
