package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.HotKeys;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.PartitionJoin;
import io.github.avrojoin.operator.match.UngroupedKeys;
import io.github.avrojoin.operator.sort.PagePool;
import io.github.avrojoin.operator.sort.PageWriter;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.planner.physical.KeyRange;
import io.github.avrojoin.storage.format.Zone;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins one range of keys after another. A zone that reaches into several ranges is read by each,
 * which takes its own rows, and is counted by one.
 *
 * @param budget the heap that the build side of one range may fill
 */
record RangeLogic(JoinSpec spec, Side buildSide, List<KeyRange> ranges, long budget)
    implements TaskLogic {
  private record Place(InputId input, URI file, long from) {
    static Place of(InputSlice slice) {
      return new Place(slice.input(), slice.slice().file().uri(), slice.slice().from());
    }
  }

  /** The slices that each range owns. */
  List<List<InputSlice>> groups() {
    return ranges.stream()
        .map(
            range ->
                range.parts().stream().filter(KeyRange.Part::owned).map(this::sliceOf).toList())
        .toList();
  }

  private InputSlice sliceOf(KeyRange.Part part) {
    return new InputSlice(JoinPass.input(spec, part.side()), part.zone().slice());
  }

  @Override
  public void map(Task task) throws IOException {
    Map<Place, KeyRange> byFirstSlice = new HashMap<>();
    List<List<InputSlice>> groups = groups();
    for (int i = 0; i < ranges.size(); i++) {
      byFirstSlice.put(Place.of(groups.get(i).get(0)), ranges.get(i));
    }
    UngroupedKeys ungrouped = new UngroupedKeys(task.spill().shared(4));
    JoinOperator operator =
        new JoinOperator(task, spec, HotKeys.NONE, task.outputs().result(), any -> ungrouped);
    Spill room = new Spill(task.spill().files(), budget, task::tick);
    PartitionJoin join = new PartitionJoin(buildSide, operator.emitter, room);
    PagePool pages = new PagePool(budget);
    while (task.nextSplit()) {
      for (InputSlice slice : task.slices()) {
        KeyRange range = byFirstSlice.get(Place.of(slice));
        if (range != null) {
          join(range, join, pages, operator, task);
          ungrouped.reportTo(operator.emitter.keyObserver(), buildSide.other());
        }
      }
      operator.emitter.flush();
    }
    operator.finish();
  }

  private void join(
      KeyRange range, PartitionJoin join, PagePool pool, JoinOperator operator, Task task)
      throws IOException {
    for (Side side : List.of(buildSide, buildSide.other())) {
      KeyExtractor extractor = operator.extractor(side);
      if (side != buildSide && join.fitsMemory()) {
        scan(range, side, rows -> join.probe(extractor.keys(rows), extractor.payloads(rows)), task);
        continue;
      }
      try (PageWriter pages =
          pool.writer(page -> join.accept(side, join.fitsMemory() ? pool.keep(page) : page))) {
        scan(
            range,
            side,
            operator.encoding(side, new RowEncoder(spec.side(side).payload())::encode, pages),
            task);
      }
    }
    join.finish();
    pool.reuse();
  }

  private void scan(KeyRange range, Side side, BatchSink next, Task task) throws IOException {
    int field = spec.side(side).firstKeyField();
    Selection within = new Selection();
    Batch selected = new Batch(spec.side(side).input().getFields().size());
    for (KeyRange.Part part : range.parts()) {
      if (part.side() != side) {
        continue;
      }
      BatchSink filter =
          rows -> {
            select(rows.column(field).flat(), range, part, within);
            if (within.size() > 0) {
              next.accept(within.size() == rows.size() ? rows : selected.select(rows, within));
            }
          };
      if (part.owned()) {
        task.scan(sliceOf(part), filter);
      } else {
        task.scanUncounted(sliceOf(part), filter);
      }
    }
  }

  private static void select(Flat keys, KeyRange range, KeyRange.Part part, Selection within) {
    long[] values = keys.longs;
    boolean[] nulls = keys.nulls;
    int[] rows = within.reset(keys.size());
    long least = range.least();
    long greatest = range.greatest();
    Zone zone = part.zone();
    int count = 0;
    for (int row = 0, size = keys.size(); row < size; row++) {
      long key = values[row];
      if (nulls[row] ? !zone.mayHaveNulls() : key < zone.least() || key > zone.greatest()) {
        throw misstated(zone);
      }
      if (nulls[row] ? part.owned() : key >= least && key <= greatest) {
        rows[count++] = row;
      }
    }
    within.setSize(count, false);
  }

  private static Problem misstated(Zone zone) {
    return Problem.badData(
        Message.of(
            "{} has a key that its statistics rule out, in the row group at byte {}.\n"
                + "Write it again, or join it with --strategy repartition.",
            Display.visible(zone.slice().file().name()),
            Display.number(zone.slice().from())));
  }
}
