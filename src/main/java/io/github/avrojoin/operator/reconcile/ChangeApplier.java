package io.github.avrojoin.operator.reconcile;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.Pairs;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.reconcile.UpsertRows.Outcome;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** An upsert at work. Only the rows that a change touches are looked at. */
@SuppressWarnings("EnumOrdinal") // An array is the cheapest counter for a loop over rows.
final class ChangeApplier implements ResultRows.Builder {
  private final UpsertRows upsert;
  private final RevisedBatch revised;
  private final PickedRows bases;
  private final PickedRows changes;
  private final BaseRows baseRows;
  private final Staleness staleness;
  private final Row change;
  private final Gaps.Finder gaps;
  private final ChangedRows changed;

  /** The pairs that have a change, and the changes among those that are not stale. */
  private final Selection touched = new Selection();

  private final Selection live = new Selection();
  private final Batch liveChanges;

  /** For each touched pair. */
  private boolean[] stale = {};

  private final long[] outcomes = new long[Outcome.values().length];
  private long missing;

  ChangeApplier(UpsertRows upsert, JoinSpec spec, BatchSink result) {
    this.upsert = upsert;
    Schema given = spec.right().payload();
    bases = new PickedRows(spec, Side.LEFT);
    changes = new PickedRows(spec, Side.RIGHT);
    baseRows = new BaseRows(upsert, spec);
    staleness = new Staleness(upsert, spec);
    change = new Row(given);
    liveChanges = new Batch(given.getFields().size());
    gaps = upsert.gaps().bind(given);
    changed = new ChangedRows(upsert, spec, gaps, change);
    revised = new RevisedBatch(spec, baseRows.edits(), result);
  }

  @Override
  public void emit(Pairs pairs) throws IOException {
    findTouched(pairs.picks(Side.RIGHT));
    missing += upsert.deletesMissing() ? pairs.size() - touched.size() : 0;
    if (touched.size() == 0) {
      if (!upsert.deletesMissing()) {
        revised.pass(pairs.side(Side.LEFT));
      }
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
      passUntouched(basePicks, next, pair);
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
      next = pair + 1;
      if (outcome == Outcome.STALE || outcome == Outcome.UNCHANGED) {
        revised.keep(basePicks, pair, next);
      }
    }
    passUntouched(basePicks, next, pairs.size());
    revised.finish(pairs.rows(Side.LEFT));
  }

  private void passUntouched(Selection basePicks, int from, int to) {
    if (!upsert.deletesMissing()) {
      revised.keep(basePicks, from, to);
    }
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
      stale[i] = row != null && staleness.isStale(requireNonNull(changes.get(i)), row);
      if (!stale[i]) {
        live.add(changePicks.positions()[touched.positions()[i]]);
      }
    }
  }

  /** Applies a change that is neither stale nor a delete. */
  private Outcome apply(@Nullable ByteSlice stored, ByteSlice winner, int baseRow) {
    ByteSlice old = stored == null ? null : baseRows.widen(stored);
    ByteSlice current = old;
    for (ByteSlice earlier : gaps.earlier(change.wrap(winner))) {
      change.wrap(earlier);
      if (stored == null || !staleness.isStale(earlier, stored)) {
        current =
            gaps.deletes(change) ? null : ByteSlice.of(changed.build(current, false).toArray());
      }
    }
    change.wrap(winner);
    ByteSlice fresh = changed.build(current, upsert.absent() == null);
    if (stored == null || old == null) {
      revised.put(baseRow, baseRows.inserted(fresh));
      return Outcome.INSERTED;
    }
    if (baseRows.haveSameContent(old, fresh)) {
      return Outcome.UNCHANGED;
    }
    revised.put(baseRow, baseRows.updated(stored, old, fresh));
    return Outcome.UPDATED;
  }

  @Override
  public void finish(TaskStats stats) {
    for (Outcome outcome : Outcome.values()) {
      stats.count(outcome, outcomes[outcome.ordinal()]);
    }
    stats.count(UpsertRows.Missing.KEYS, missing);
    staleness.finish(stats);
  }
}
