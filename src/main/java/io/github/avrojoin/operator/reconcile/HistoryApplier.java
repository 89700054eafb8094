package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.operator.group.Gathering;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.Pairs;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.match.SideSpec;
import io.github.avrojoin.operator.reconcile.UpsertRows.Outcome;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** An upsert into a history at work. A pair has all the versions of a key, and all its changes. */
@SuppressWarnings("EnumOrdinal") // An array is the cheapest counter for a loop over rows.
final class HistoryApplier implements ResultRows.Builder {
  /** {@code rank} is its place in the order of ties, where the last change comes first. */
  private record Change(ByteSlice row, Periods.Time time, Key rank) {}

  private static final Comparator<Change> OLDEST_FIRST =
      Comparator.comparing((Change change) -> change.time.order())
          .thenComparing(Change::rank, Comparator.reverseOrder())
          .thenComparing(Change::row, ByteSlice::compareWith);

  private final UpsertRows upsert;

  /** The join as it would be of single rows. */
  private final JoinSpec spec;

  private final BatchingSink result;
  private final GatheredSide bases;
  private final GatheredSide changes;
  private final BaseRows baseRows;
  private final Staleness staleness;
  private final Periods periods;
  private final Row change;
  private final Gaps.Finder gaps;
  private final ChangedRows changed;
  private final OrderEncoder tieOrder;
  private final Splicer values;
  private final Recoder content;
  private final Selection all = new Selection();
  private final ByteBuilder scratch = new ByteBuilder();
  private final long[] outcomes = new long[Outcome.values().length];
  private long missing;

  /** The version of the key at hand that has no end so far. */
  private @Nullable ByteSlice current;

  /** The row of the base that it is, or was made of. */
  private @Nullable ByteSlice origin;

  HistoryApplier(HistoryRows history, JoinSpec gathered, BatchSink sink) {
    upsert = history.upsert();
    spec =
        new JoinSpec(
            gathered.step(),
            gathered.type(),
            unfolded(gathered.left()),
            unfolded(gathered.right()),
            gathered.domains(),
            gathered.result(),
            upsert,
            gathered.condition(),
            gathered.statistics());
    Schema given = spec.right().payload();
    result = new BatchingSink(spec.result(), sink);
    bases = new GatheredSide(gathered, Side.LEFT);
    changes = new GatheredSide(gathered, Side.RIGHT);
    baseRows = new BaseRows(upsert, spec);
    staleness = new Staleness(upsert, spec);
    periods = new Periods(history, spec);
    change = new Row(given);
    gaps = upsert.gaps().bind(given);
    changed = new ChangedRows(upsert, spec, gaps, change);
    tieOrder = new OrderEncoder(given, history.tieOrder(), "order-by");
    // A key is left out: its spellings may differ where the join takes them for one.
    List<Integer> taken =
        upsert.sources().stream()
            .filter(
                source ->
                    source >= 0
                        && upsert.keys().stream()
                            .noneMatch(key -> key.change().equals(List.of(source))))
            .distinct()
            .sorted()
            .toList();
    values = Splicer.projecting(given, taken);
    content = ContentKey.of(Records.project(given, taken));
  }

  private static SideSpec unfolded(SideSpec side) {
    List<Integer> fields = side.carried().subList(0, side.carried().size() - 1);
    Schema rows = Records.project(side.input(), fields);
    return new SideSpec(
        side.name(), rows, side.key(), List.copyOf(fields), rows, side.unique(), false);
  }

  /** Unfolds the rows of one side, and counts those that the join has not seen. */
  private static final class GatheredSide {
    final PickedRows picked;
    private final JoinSpec spec;
    private final Side side;
    private final Row row;
    private final int lastField;
    private long matched;
    private long unmatched;

    GatheredSide(JoinSpec spec, Side side) {
      this.spec = spec;
      this.side = side;
      picked = new PickedRows(spec, side);
      row = new Row(spec.side(side).payload());
      lastField = spec.side(side).payload().getFields().size() - 1;
    }

    List<ByteSlice> rows(Pairs pairs, int pair) {
      ByteSlice gathered = picked.get(pair);
      if (gathered == null) {
        return List.of();
      }
      List<ByteSlice> rows = Gathering.unfold(row.wrap(gathered), lastField);
      if (pairs.picks(side.other()).isAbsent(pair)) {
        unmatched += rows.size() - 1;
      } else {
        matched += rows.size() - 1;
      }
      return rows;
    }

    void finish(TaskStats stats) {
      stats.count(new ResultRows.Folded(spec.step(), side, true), matched);
      stats.count(new ResultRows.Folded(spec.step(), side, false), unmatched);
    }
  }

  @Override
  public void emit(Pairs pairs) throws IOException {
    all.reset(pairs.size());
    for (int pair = 0; pair < pairs.size(); pair++) {
      all.add(pair);
    }
    bases.picked.pick(pairs, all);
    changes.picked.pick(pairs, all);
    for (int pair = 0; pair < pairs.size(); pair++) {
      List<ByteSlice> stored = bases.rows(pairs, pair);
      List<ByteSlice> given = changes.rows(pairs, pair);
      passEnded(stored);
      if (!given.isEmpty()) {
        applyAll(given, lastTime(stored));
      } else if (upsert.deletesMissing()) {
        deleteMissing(lastTime(stored));
      }
      if (current != null) {
        write(current);
      }
    }
    result.flush();
  }

  /** Writes the versions that have ended, and keeps the current one back. */
  private void passEnded(List<ByteSlice> stored) throws IOException {
    current = null;
    origin = null;
    for (ByteSlice row : stored) {
      ByteSlice version = baseRows.widen(row);
      if (!periods.isCurrent(version)) {
        result.accept(baseRows.updated(row, version, version));
      } else if (current == null) {
        current = ByteSlice.of(version.toArray());
        origin = row;
      } else {
        throw Problem.badData(
            Message.of(
                "The key {} has two current rows in {}, and --history needs an end for all but"
                    + " one.\n"
                    + "Give the older row its end, or add a column to --on that tells the rows"
                    + " apart.",
                ChangedRows.describeKey(spec, Side.LEFT, row),
                Display.visible(spec.left().name())));
      }
    }
  }

  /** When the key was last updated or deleted; null if that is not known. */
  private @Nullable Key lastTime(List<ByteSlice> stored) {
    return current != null
        ? periods.startOf(current)
        : stored.stream()
            .map(row -> periods.endOf(baseRows.widen(row)))
            .max(Comparator.naturalOrder())
            .orElse(null);
  }

  private void deleteMissing(@Nullable Key last) throws IOException {
    // A snapshot says nothing of a version that is newer than itself.
    if (current != null && (last == null || periods.constantTime().order().compareTo(last) >= 0)) {
      end(periods.constantTime());
      missing++;
    }
  }

  private void applyAll(List<ByteSlice> given, @Nullable Key last) throws IOException {
    List<Change> live = new ArrayList<>();
    for (ByteSlice row : given) {
      Periods.Time time = periods.timeOf(row);
      int age = last == null ? 1 : time.order().compareTo(last);
      if (age < 0 || (age == 0 && origin != null && staleness.isStale(row, origin))) {
        outcomes[Outcome.STALE.ordinal()]++;
      } else {
        scratch.clear();
        tieOrder.encode(change.wrap(row), scratch);
        live.add(new Change(row, time, new Key(scratch.slice())));
      }
    }
    live.sort(OLDEST_FIRST);
    for (int first = 0, next = 1; first < live.size(); next++) {
      if (next == live.size()
          || !live.get(next).time.order().equals(live.get(first).time.order())) {
        outcomes[applyTogether(live.subList(first, next)).ordinal()]++;
        outcomes[Outcome.SUPERSEDED.ordinal()] += next - first - 1;
        first = next;
      }
    }
  }

  /**
   * The changes of one time make one version, or else a second run would add those before the last
   * again.
   */
  private Outcome applyTogether(List<Change> tied) throws IOException {
    Change winner = tied.get(tied.size() - 1);
    boolean partial = tied.size() > 1 && !gaps.gaps(change.wrap(winner.row)).paths().isEmpty();
    periods.prepare(changed, winner.time);
    ByteSlice before = current;
    for (int i = 0; i < tied.size() - 1; i++) {
      Change earlier = tied.get(i);
      if (earlier.rank.equals(tied.get(i + 1).rank)) {
        if (partial || earlier.rank.equals(winner.rank)) {
          requireAlike(earlier.row, tied.get(i + 1).row);
        }
      } else if (partial) {
        before =
            gaps.deletes(change.wrap(earlier.row))
                ? null
                : ByteSlice.of(changed.build(before, false).toArray());
      }
    }
    boolean existed = current != null;
    if (gaps.deletes(change.wrap(winner.row))) {
      end(winner.time);
      origin = null;
      return existed ? Outcome.DELETED : Outcome.ABSENT;
    }
    ByteSlice fresh = periods.starting(changed.build(before, upsert.absent() == null), winner.time);
    if (current != null
        && baseRows.haveSameContent(periods.starting(current, winner.time), fresh)) {
      return Outcome.UNCHANGED;
    }
    end(winner.time);
    current = fresh;
    return existed ? Outcome.UPDATED : Outcome.INSERTED;
  }

  private void requireAlike(ByteSlice a, ByteSlice b) {
    if (!effectOf(a).equals(effectOf(b))) {
      throw Problem.badData(
          Message.of(
              "Changes that differ have the key {} and the same --at.\n"
                  + "Say which of them is the last with a column in --order-by.",
              ChangedRows.describeKey(spec, Side.RIGHT, a)));
    }
  }

  /** What is equal for two changes that do the same. */
  private List<Object> effectOf(ByteSlice row) {
    if (gaps.deletes(change.wrap(row))) {
      return List.of();
    }
    scratch.clear();
    content.recode(new ByteSlice().set(values.apply(change)), scratch);
    return List.of(new Key(scratch.slice()), gaps.gaps(change));
  }

  /** Ends the current version, if there is one. */
  private void end(Periods.Time time) throws IOException {
    if (current != null) {
      write(periods.ending(current, time));
      current = null;
    }
  }

  private void write(ByteSlice version) throws IOException {
    result.accept(
        origin == null
            ? baseRows.inserted(version)
            : baseRows.updated(origin, baseRows.widen(origin), version));
  }

  @Override
  public void finish(TaskStats stats) {
    for (Outcome outcome : Outcome.values()) {
      stats.count(outcome, outcomes[outcome.ordinal()]);
    }
    stats.count(UpsertRows.Missing.KEYS, missing);
    for (int column = 0; column < tieOrder.orders().size(); column++) {
      stats.add(new UpsertRows.Order(column), tieOrder.orders().get(column));
    }
    bases.finish(stats);
    changes.finish(stats);
    staleness.finish(stats);
    periods.finish(stats);
  }
}
