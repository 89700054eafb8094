package io.github.avrojoin.mapreduce.task;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffleTotals;
import io.github.avrojoin.mapreduce.shuffle.ShuffleWriter;
import io.github.avrojoin.operator.sort.SortedCursor;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.sort.SpillFiles;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.output.OutputFile;
import io.github.avrojoin.storage.output.TaskOutputs;
import io.github.avrojoin.storage.table.Extent;
import io.github.avrojoin.storage.table.ScanReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** One attempt at a map or reduce task, as a {@link TaskLogic} sees it. */
public final class Task {
  /** Loads something that the tasks of a JVM share. */
  @FunctionalInterface
  public interface Loader<T> {
    T load() throws IOException;
  }

  /** The body of a task. */
  @FunctionalInterface
  public interface Body {
    void run(Task task) throws IOException;
  }

  private final JobSpec spec;
  private final TaskHost host;
  private final JobState state;
  private final TaskStats stats = new TaskStats();
  private final ShuffleTotals shuffleTotals = new ShuffleTotals();
  private final SpillFiles spillFiles;
  private final TaskOutputs outputs;
  private final RejectSink rejects;
  private final Set<SliceReader> open = new HashSet<>();
  private final Map<Integer, List<TaskResult.SliceRead>> reads = new HashMap<>();
  private List<InputSlice> slices = List.of();
  private int index;
  private @Nullable InputSlice faulty;

  public Task(JobSpec spec, TaskHost host) throws IOException {
    this.spec = spec;
    this.host = host;
    state = JobState.of(spec.folder());
    spillFiles = spec.spillFiles();
    outputs = new TaskOutputs(host.folder(), host.conf(), spec.sink(), spill(), host.resultParts());
    rejects = spec.rejects().guarding(outputs.rejects());
  }

  public static Body mapping() {
    return task -> task.spec.logic().map(task);
  }

  public static Body reducing(int reducer, SortedCursor records) {
    return task -> {
      task.index = reducer;
      task.outputs.startPart(TaskOutputs.taskName(false, reducer));
      task.spec
          .logic()
          .reduce(task, new ShuffleReader(records, reducer, task.shuffleTotals, task::tick));
    };
  }

  public TaskResult run(Body body) throws IOException {
    try {
      tick();
      body.run(this);
      List<OutputFile> files = outputs.close();
      outputs
          .rowsByChannel()
          .forEach((channel, rows) -> stats.count(new TaskStats.RowsWritten(channel), rows));
      stats.count(TaskStats.Common.DROPPED_RESULTS, outputs.droppedResults());
      stats.count(TaskStats.Common.SHUFFLED_BYTES, shuffleTotals.bytesSent());
      counter("rows written", stats.rowsWritten(Channel.RESULT));
      return new TaskResult(
          spec.folder(), outputs.part(), reads, files, shuffleTotals.balance(), stats);
    } catch (RowFault fault) {
      // A column is decoded when it is used. If its file has changed by then, it looks damaged, and
      // closing tells the truth.
      for (SliceReader reader : open) {
        reader.close();
      }
      throw fault;
    } finally {
      outputs.abandon();
      open.forEach(IOUtils::closeQuietly);
      spillFiles.close();
    }
  }

  /** What the driver is to hear of something that {@link #run} has thrown. */
  public TaskFailure failure(Throwable thrown) {
    return TaskFailure.of(thrown, faulty);
  }

  public Configuration conf() {
    return host.conf();
  }

  /** The place of the current split among those of the job, or the number of a reducer. */
  public int index() {
    return index;
  }

  public TaskStats stats() {
    return stats;
  }

  public TaskOutputs outputs() {
    return outputs;
  }

  /** Whether the driver and the tasks of later jobs can see this task's heap. */
  public boolean sharesHeap() {
    return host.sharesHeap();
  }

  /** Shows a count on the runner's own pages. */
  public void counter(String name, long more) {
    host.count(name, more);
  }

  /**
   * Moves a mapper on to its next split, whose rows go to files of their own. After the last, those
   * stay open.
   */
  public boolean nextSplit() throws IOException {
    Split next = host.nextSplit(this);
    if (next != null) {
      index = next.index();
      slices = next.slices();
      reads.put(index, new ArrayList<>());
      outputs.startPart(TaskOutputs.taskName(true, index));
    }
    return next != null;
  }

  /** Those of the current split. */
  public List<InputSlice> slices() {
    return slices;
  }

  /** Feeds the rows of the current split to a pipeline. */
  public void scanSplit(BatchSink pipeline) throws IOException {
    for (InputSlice slice : slices) {
      scan(slice, pipeline);
    }
  }

  /** The same for one of its slices. */
  public void scan(InputSlice slice, BatchSink pipeline) throws IOException {
    SliceReader reader = open(slice);
    for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
      pipeline.accept(rows);
    }
  }

  /** The same for a slice of another split, which counts its rows and has its rejects. */
  public void scanUncounted(InputSlice slice, BatchSink pipeline) throws IOException {
    try (ScanReader reader =
        new ScanReader(
            requireNonNull(spec.inputs().get(slice.input())),
            slice.slice(),
            conf(),
            RejectSink.DISCARD)) {
      for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
        tick();
        for (Batch kept = reader.transformed(rows); kept != null; kept = reader.moreTransformed()) {
          pipeline.accept(kept);
        }
      }
    }
  }

  /** Feeds the rows of all its splits to a pipeline. */
  public void scan(BatchSink pipeline) throws IOException {
    while (nextSplit()) {
      scanSplit(pipeline);
    }
  }

  public SliceReader open(InputSlice inputSlice) throws IOException {
    SliceReader rows =
        new SliceReader(
            this, inputSlice, requireNonNull(spec.inputs().get(inputSlice.input())), rejects);
    open.add(rows);
    return rows;
  }

  void read(InputSlice inputSlice, Extent extent) {
    requireNonNull(reads.get(index)).add(new TaskResult.SliceRead(inputSlice.input(), extent));
  }

  void closed(SliceReader rows) {
    open.remove(rows);
  }

  void blame(InputSlice inputSlice) {
    faulty = inputSlice;
  }

  /** A sender of one side's rows to so many hash partitions, within this task's budget. */
  public PageSender sender(Side side, int section, int partitions, int reducers) {
    return new PageSender(shuffle(), spec.taskBudget(), side, section, partitions, reducers);
  }

  /** The way to the reducers. Only a map task has it. */
  public ShuffleWriter shuffle() {
    return new ShuffleWriter(host.shuffle(), shuffleTotals);
  }

  public Spill spill() {
    return new Spill(spillFiles, spec.taskBudget(), this::tick);
  }

  int sideFiles() {
    return spec.sideFiles().size();
  }

  public InputStream openSideFile(int place) throws IOException {
    return spec.embedded()
        ? spec.sideFiles().get(place).open(conf())
        : new FileInputStream(JobSpec.sideFileLink(place));
  }

  /** A value that is loaded once for all tasks of this job in this JVM. */
  public <T> T shared(String name, Class<T> type, Loader<T> loader) throws IOException {
    return state.shared(name, type, loader);
  }

  /**
   * Tells the runner that the task is alive, and ends it if the job has been stopped. Call it now
   * and then in long loops.
   */
  public void tick() {
    state.requireNotStopped();
    host.keepAlive();
  }

  /** Moves a map task's progress on. */
  void advance(long bytes) throws IOException {
    tick();
    host.advance(bytes);
  }
}
