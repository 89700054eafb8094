package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.data.batch.RowCodec;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobResult;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.task.TooLargeException;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.SideSpec;
import io.github.avrojoin.operator.match.SplicedRows;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.physical.StepPlan;
import io.github.avrojoin.spec.Sides;
import io.github.avrojoin.storage.format.WriteSpec;
import io.github.avrojoin.storage.table.SourceTable;
import io.github.avrojoin.storage.table.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Holds one table in every mapper's memory and streams the other past it, so no row is shuffled. It
 * suits a small side of up to some hundred megabytes. Several such joins run in one pass. The table
 * is packed into pages first, once, so that all tasks number its rows alike and its bad rows count
 * once.
 */
final class BroadcastStrategy implements JoinStrategy {
  /**
   * Each mapper sends a byte or two for each key that it hit. One reducer adds up about this many.
   */
  private static final long HITS_PER_REDUCER = 500_000_000;

  private static final long TYPICAL_SPLIT_BYTES = 256 << 20;

  @Override
  public JobResult run(JoinPass pass) throws IOException {
    JobRunner runner = pass.runner();
    JobResult all = new JobResult();
    List<WorkFile> files = new ArrayList<>();
    List<ProbeLogic.Step> steps = new ArrayList<>();
    long heapBytes = 0;
    long rows = 0;
    for (StepPlan plan : pass.steps()) {
      JoinSpec spec = plan.spec();
      SourceTable table = plan.buildSide().pick(pass.left(), pass.rights().get(steps.size()));
      long budget = runner.capacity().broadcastBudget() - heapBytes;
      RowCodec codec =
          codecOf(
              plan,
              steps.size() + 1 == pass.steps().size() ? pass.sink().soleWriter() : Optional.empty(),
              budget);
      JobResult loaded =
          runner.run(
              new JobRequest(
                      "load " + table.name(), new BuildLogic(spec, plan.buildSide(), codec, budget))
                  .reading(JoinPass.input(spec, plan.buildSide()), table)
                  .writing(pass.sink()));
      if (loaded.stats().count(BuildLogic.Size.HEAP_BYTES) > budget) {
        throw new TooLargeException(spec.step());
      }
      heapBytes += loaded.stats().count(BuildLogic.Size.HEAP_BYTES);
      rows += loaded.stats().scanCounts(JoinPass.input(spec, plan.buildSide())).rows();
      int firstFile = files.size();
      loaded.parts(BuildLogic.PAGES).forEach(part -> files.add(part.file()));
      Optional<BroadcastTable> held =
          loaded.stats().take(BuildLogic.Held.PAGES).map(pages -> pages);
      steps.add(
          new ProbeLogic.Step(
              spec,
              plan.buildSide(),
              codec,
              held.orElse(new BroadcastTable.InFiles(firstFile, files.size()))));
      all.add(loaded);
    }
    Side probeSide = pass.first().buildSide().other();
    SourceTable table = pass.table(probeSide);
    JoinSpec first = pass.first().spec();
    boolean provesByOrder =
        first.provesUnique(probeSide) && pass.first().estimate(probeSide).ascending();
    boolean countsUngrouped =
        steps.stream()
            .skip(provesByOrder ? 1 : 0)
            .anyMatch(step -> step.spec().provesUnique(step.buildSide().other()));
    int reducers =
        (int) Math.min(64, 1 + table.bytes() / TYPICAL_SPLIT_BYTES * rows / HITS_PER_REDUCER);
    reducers =
        Math.max(
            reducers,
            runner.capacity().embedded() && rows > 4L * ProbeLogic.SHARD_ROWS
                ? runner.capacity().slots()
                : 1);

    ShuffleSize size =
        countsUngrouped
            ? ShuffleSize.of(table.bytes() / 2, reducers, runner)
            : new ShuffleSize(reducers, reducers);
    double expansion =
        countsUngrouped ? 0.5 : Math.min(0.5, 3.0 * rows / Math.min(table.bytes() + 1, 32 << 20));
    List<ColumnRange> ranges =
        maySkipRows(pass, probeSide)
            ? all.stats()
                .find(new BuildLogic.Bounds(first.step()))
                .orElseThrow()
                .ofPartners(first, probeSide.other())
            : List.of();
    all.add(
        runner.run(
            new JobRequest(
                    pass.describe("broadcast"),
                    new ProbeLogic(steps, provesByOrder, size.reducers(), size.partitions()))
                .reading(
                    JoinPass.input(first, probeSide),
                    ranges.isEmpty()
                        ? table
                        : table.withScan(table.scan().of(table.scan().columns(), ranges)))
                .writing(pass.sink())
                .sharing(files)
                .splitsOfAtLeast(runner.capacity().embedded() ? 1 : heapBytes)
                .shuffling(PageSender::schema, size.reducers(), expansion)));
    JoinStats.SideStats probed =
        all.stats().find(new JoinCounters.Stats(first.step())).orElseThrow().side(probeSide);
    if (!ranges.isEmpty()) {
      // The reader has counted what it skipped as filtered, and the scan has no filter.
      long skipped = all.stats().scanCounts(JoinPass.input(first, probeSide)).filtered();
      all.stats().read(JoinPass.input(first, probeSide), new TaskStats.ScanCounts(0, 0, -skipped));
      probed.countUnread(skipped);
    }
    if (!all.stats().take(ProbeLogic.Order.OF_UNMATCHED).orElseThrow().areUnique()) {
      probed.replaceRepeats(RepeatsLogic.find(first, probeSide, table, runner));
    }
    return all;
  }

  /** Whether nothing but their number is needed of a side's rows without a partner. */
  private static boolean maySkipRows(JoinPass pass, Side side) {
    JoinSpec spec = pass.first().spec();
    TableScan scan = pass.table(side).scan();
    return !spec.emitsUnmatched(side)
        && !spec.side(side).keepsUnmatched()
        && !spec.side(side).unique()
        && pass.firstOptions()
            .expectMatched()
            .filter(sides -> sides != side.pick(Sides.RIGHT, Sides.LEFT))
            .isEmpty()
        && scan.predicates().isEmpty()
        && scan.transforms().isEmpty();
  }

  /**
   * A held row that goes nowhere but to a writer, beside its partners, is held as that would write
   * it.
   */
  private static RowCodec codecOf(StepPlan plan, Optional<WriteSpec> writer, long budget) {
    JoinSpec spec = plan.spec();
    SideSpec side = spec.side(plan.buildSide());
    RowCodec usual = new RowCodec.Avro(side.payload());
    // Numbers take more room as text than the estimate has counted.
    boolean hasRoom = plan.estimate(plan.buildSide()).heapBytes() <= budget / 3;
    if (writer.isEmpty()
        || !hasRoom
        || !spec.emitsPairs()
        || spec.emitsUnmatched(plan.buildSide())
        || side.keepsUnmatched()
        || !(spec.rows() instanceof SplicedRows spliced)) {
      return usual;
    }
    return spliced
        .stretchOf(spec, plan.buildSide())
        .flatMap(
            stretch ->
                writer
                    .get()
                    .format()
                    .writingAhead(
                        writer.get(), stretch.first(), stretch.fields(), side.carried().size()))
        .orElse(usual);
  }
}
