package io.github.avrojoin.operator.reconcile;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.Pairs;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.reconcile.UpsertRows.Outcome;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** An upsert at work. Only the rows that a change touches are looked at. */
@SuppressWarnings("EnumOrdinal") // An array is the cheapest counter for a loop over rows.
final class ChangeApplier implements ResultRows.Builder {
  private final UpsertRows upsert;
  private final RevisedBatch revised;
  private final PickedRows bases;
  private final PickedRows changes;
  private final Row base;
  private final Row change;
  private final Row before;
  private final Row after;
  private final Gaps.Finder gaps;
  private final ChangedRows changed;
  private final int baseFields;
  private final OrderEncoder baseRanks;
  private final OrderEncoder changeRanks;
  private final List<Recoder> contents;
  private final @Nullable TextEdits edits;

  /** The pairs that have a change, and the changes among those that are not stale. */
  private final Selection touched = new Selection();

  private final Selection live = new Selection();
  private final Batch liveChanges;

  /** For each touched pair. */
  private boolean[] stale = {};

  private final ByteBuilder addedNulls = new ByteBuilder();
  private final long[] outcomes = new long[Outcome.values().length];
  private final ByteBuilder widened = new ByteBuilder();
  private final ByteBuilder first = new ByteBuilder();
  private final ByteBuilder second = new ByteBuilder();
  private final ByteSlice value = new ByteSlice();
  private final ByteSlice other = new ByteSlice();

  ChangeApplier(UpsertRows upsert, JoinSpec spec, BatchSink result) {
    this.upsert = upsert;
    Schema given = spec.right().payload();
    Schema shown = HiddenColumn.TEXT.cutFrom(spec.result());
    bases = new PickedRows(spec, Side.LEFT);
    changes = new PickedRows(spec, Side.RIGHT);
    base = new Row(spec.left().payload());
    change = new Row(given);
    before = new Row(shown);
    after = new Row(shown);
    liveChanges = new Batch(given.getFields().size());
    gaps = upsert.gaps().bind(given);
    changed = new ChangedRows(upsert, spec, gaps, change);
    baseFields = HiddenColumn.TEXT.cutFrom(spec.left().payload()).getFields().size();
    baseRanks = new OrderEncoder(spec.left().payload(), upsert.baseOrder(), "order-by");
    changeRanks = new OrderEncoder(given, upsert.changeOrder(), "order-by");
    contents = shown.getFields().stream().map(field -> ContentKey.of(field.schema())).toList();
    edits =
        HiddenColumn.TEXT.ends(spec.result())
            ? new TextEdits(shown, baseFields, upsert.computed())
            : null;
    revised = new RevisedBatch(spec, edits, result);
    shown.getFields().stream()
        .skip(baseFields)
        .forEach(field -> addedNulls.add(Types.encodedNull(field.schema())));
  }

  @Override
  public void emit(Pairs pairs) throws IOException {
    findTouched(pairs.picks(Side.RIGHT));
    if (touched.size() == 0) {
      revised.pass(pairs.side(Side.LEFT));
      return;
    }
    bases.pick(pairs, touched);
    changes.pick(pairs, touched);
    findStale(pairs.picks(Side.RIGHT));
    Selection deletes = gaps.deletes(liveChanges.select(pairs.rows(Side.RIGHT), live));
    Selection basePicks = pairs.picks(Side.LEFT);
    revised.start(pairs.size());
    int next = 0;
    for (int i = 0, nthLive = 0, nthDelete = 0; i < touched.size(); i++) {
      int pair = touched.positions()[i];
      revised.keep(basePicks, next, pair);
      Outcome outcome = Outcome.STALE;
      if (!stale[i]) {
        if (nthDelete < deletes.size() && deletes.positions()[nthDelete] == nthLive) {
          outcome = basePicks.isAbsent(pair) ? Outcome.ABSENT : Outcome.DELETED;
          nthDelete++;
        } else {
          outcome =
              apply(bases.get(i), requireNonNull(changes.get(i)), basePicks.positions()[pair]);
        }
        nthLive++;
      }
      outcomes[outcome.ordinal()]++;
      next = outcome == Outcome.STALE || outcome == Outcome.UNCHANGED ? pair : pair + 1;
    }
    revised.keep(basePicks, next, pairs.size());
    revised.finish(pairs.rows(Side.LEFT));
  }

  private void findTouched(Selection changePicks) {
    int size = changePicks.size();
    int[] picks = changePicks.positions();
    int[] found = touched.reset(size);
    int count = 0;
    for (int pair = 0; pair < size; pair++) {
      if (picks[pair] >= 0) {
        found[count++] = pair;
      }
    }
    touched.setSize(count, false);
  }

  private void findStale(Selection changePicks) {
    live.reset(touched.size());
    stale = stale.length < touched.size() ? new boolean[touched.size()] : stale;
    for (int i = 0; i < touched.size(); i++) {
      ByteSlice row = upsert.baseOrder().isEmpty() ? null : bases.get(i);
      if (row != null) {
        base.wrap(row);
        change.wrap(requireNonNull(changes.get(i)));
      }
      stale[i] = row != null && isStale();
      if (!stale[i]) {
        live.add(changePicks.positions()[touched.positions()[i]]);
      }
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

  /** Applies a change that is neither stale nor a delete. */
  private Outcome apply(@Nullable ByteSlice stored, ByteSlice winner, int baseRow) {
    ByteSlice old = stored == null ? null : widen(stored);
    ByteSlice current = old;
    for (ByteSlice earlier : gaps.earlier(change.wrap(winner))) {
      change.wrap(earlier);
      if (old == null || !isStale()) {
        current =
            gaps.deletes(change) ? null : ByteSlice.of(changed.build(current, false).toArray());
      }
    }
    change.wrap(winner);
    ByteSlice fresh = changed.build(current, upsert.absent() == null);
    if (old != null && hasSameContent(old, fresh)) {
      return Outcome.UNCHANGED;
    }
    revised.put(
        baseRow,
        edits == null
            ? fresh
            : old == null ? edits.inserted(fresh) : edits.updated(base, old, fresh));
    return old == null ? Outcome.INSERTED : Outcome.UPDATED;
  }

  private boolean isStale() {
    first.clear();
    second.clear();
    baseRanks.encode(base, first);
    changeRanks.encode(change, second);
    return value.set(first).compareWith(other.set(second)) < 0;
  }

  private boolean hasSameContent(ByteSlice old, ByteSlice fresh) {
    before.wrap(old);
    after.wrap(fresh);
    for (int field = 0; field < contents.size(); field++) {
      if (before.field(field, value).compareWith(after.field(field, other)) != 0) {
        first.clear();
        second.clear();
        contents.get(field).recode(value, first);
        contents.get(field).recode(other, second);
        if (!value.set(first).sameAs(second)) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  public void finish(TaskStats stats) {
    for (Outcome outcome : Outcome.values()) {
      stats.count(outcome, outcomes[outcome.ordinal()]);
    }
    for (int column = 0; column < baseRanks.orders().size(); column++) {
      stats.add(new UpsertRows.Order(column), baseRanks.orders().get(column));
      stats.add(new UpsertRows.Order(column), changeRanks.orders().get(column));
    }
  }
}
