package io.github.avrojoin.operator.reconcile;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.match.RowPairs;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.spec.Absent;
import io.github.avrojoin.storage.format.HiddenColumn;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Applies the winning change of each key. The left payload is the whole row of the base.
 *
 * @param sources for each field of the result its position in a change, or -1
 * @param valueFormats how each field of a change is read if it is text
 * @param absent null if a value that a change leaves out must not matter
 * @param baseOrder the base's columns that tell a stale change; none if it lacks them
 * @param changeOrder the same columns of a change
 * @param computed the fields of the result that are not as the base stores them
 */
public record UpsertRows(
    List<Integer> sources,
    List<KeyPaths> keys,
    List<ValueFormat> valueFormats,
    Gaps gaps,
    @Nullable Absent absent,
    List<OrderColumn> baseOrder,
    List<OrderColumn> changeOrder,
    Set<Integer> computed)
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

  /** Where a key lies in each payload: a position, then those within nested records. */
  public record KeyPaths(List<Integer> base, List<Integer> change) implements Serializable {}

  @Override
  public Optional<String> needsUniqueKeysFor() {
    return Optional.of("an upsert");
  }

  @Override
  public Builder bind(JoinSpec spec, BatchSink result) {
    return new Applier(this, spec, result);
  }

  @SuppressWarnings("EnumOrdinal") // An array is the cheapest counter for a loop over rows.
  private static final class Applier extends RowPairs {
    private final UpsertRows upsert;
    private final RowSink result;
    private final Row base;
    private final Row change;
    private final Gaps.Finder gaps;
    private final ChangedRows changed;
    private final int baseFields;
    private final OrderEncoder baseRanks;
    private final OrderEncoder changeRanks;
    private final Recoder content;
    private final @Nullable TextEdits edits;
    private final ByteBuilder addedNulls = new ByteBuilder();
    private final long[] outcomes = new long[Outcome.values().length];
    private final ByteBuilder widened = new ByteBuilder();
    private final ByteBuilder first = new ByteBuilder();
    private final ByteBuilder second = new ByteBuilder();
    private final ByteSlice value = new ByteSlice();

    Applier(UpsertRows upsert, JoinSpec spec, BatchSink sink) {
      super(spec, sink);
      this.upsert = upsert;
      result = result();
      Schema changes = spec.right().payload();
      Schema shown = HiddenColumn.TEXT.cutFrom(spec.result());
      base = new Row(spec.left().payload());
      change = new Row(changes);
      gaps = upsert.gaps.bind(changes);
      changed = new ChangedRows(upsert, spec, gaps, change);
      baseFields = HiddenColumn.TEXT.cutFrom(spec.left().payload()).getFields().size();
      baseRanks = new OrderEncoder(spec.left().payload(), upsert.baseOrder, "order-by");
      changeRanks = new OrderEncoder(changes, upsert.changeOrder, "order-by");
      content = ContentKey.of(shown);
      edits =
          HiddenColumn.TEXT.ends(spec.result())
              ? new TextEdits(shown, baseFields, upsert.computed)
              : null;
      shown.getFields().stream()
          .skip(baseFields)
          .forEach(field -> addedNulls.add(Types.encodedNull(field.schema())));
    }

    @Override
    protected void emit(@Nullable ByteSlice left, @Nullable ByteSlice right) throws IOException {
      ByteSlice before = left == null ? null : widen(left);
      if (right == null) {
        write(before, requireNonNull(before));
      } else {
        outcomes[apply(before, right).ordinal()]++;
      }
    }

    /** The base's row with the result's visible columns. */
    private ByteSlice widen(ByteSlice row) {
      base.wrap(row);
      if (addedNulls.length() == 0 && edits == null) {
        return row;
      }
      widened.clear();
      widened.add(row.array, row.from, base.from(baseFields, value).from);
      widened.add(addedNulls);
      return widened.slice();
    }

    private Outcome apply(@Nullable ByteSlice before, ByteSlice winner) throws IOException {
      change.wrap(winner);
      if (before != null && isStale()) {
        write(before, before);
        return Outcome.STALE;
      }
      if (gaps.deletes(change)) {
        return before == null ? Outcome.ABSENT : Outcome.DELETED;
      }
      ByteSlice current = before;
      for (ByteSlice earlier : gaps.earlier(change)) {
        change.wrap(earlier);
        if (before == null || !isStale()) {
          current =
              gaps.deletes(change) ? null : ByteSlice.of(changed.build(current, false).toArray());
        }
      }
      change.wrap(winner);
      ByteSlice after = changed.build(current, upsert.absent == null);
      if (before != null && (after.compareWith(before) == 0 || hasSameContent(before, after))) {
        write(before, before);
        return Outcome.UNCHANGED;
      }
      write(before, after);
      return before == null ? Outcome.INSERTED : Outcome.UPDATED;
    }

    private void write(@Nullable ByteSlice before, ByteSlice after) throws IOException {
      result.accept(
          edits == null
              ? after
              : before == null ? edits.inserted(after) : edits.updated(base, before, after));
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
