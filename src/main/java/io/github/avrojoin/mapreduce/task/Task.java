package io.github.avrojoin.mapreduce.task;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.shuffle.Batches;
import io.github.avrojoin.mapreduce.shuffle.ShuffleTotals;
import io.github.avrojoin.mapreduce.shuffle.ShuffleWriter;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.output.OutputFile;
import io.github.avrojoin.storage.output.TaskOutputs;
import io.github.avrojoin.storage.table.Extent;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/** One attempt at a map or reduce task, as a {@link TaskLogic} sees it. */
public final class Task {

  private static final String COUNTERS = "avrojoin";

  /** Loads something that the tasks of a JVM share. */
  @FunctionalInterface
  public interface Loader<T> {
    T load() throws IOException;
  }

  /** The body of a task. */
  @FunctionalInterface
  interface Body {
    void run(TaskLogic logic, Task task) throws IOException;
  }

  private final TaskInputOutputContext<?, ?, ?, ?> context;
  private final JobSpec spec;
  private final JobState state;
  private final TaskStats stats = new TaskStats();
  private final TaskOutputs outputs;
  private final RejectSink rejects;
  private final Set<SliceReader> open = new HashSet<>();
  private @Nullable InputSlice faulty;
  private final Set<FileChannel> spills = new HashSet<>();
  private int spillCount;
  private long bytesRead;
  private final Map<InputId, List<Extent>> extents = new HashMap<>();
  final ShuffleTotals shuffleTotals = new ShuffleTotals();

  private Task(TaskInputOutputContext<?, ?, ?, ?> context) throws IOException {
    this.context = context;
    spec = JobSpec.load(context.getConfiguration());
    state = JobState.of(spec.folder());
    outputs =
        new TaskOutputs(
            context,
            TaskOutputs.taskName(context instanceof MapContext, index()),
            spec.sink(),
            spill(),
            this::tick);
    rejects = spec.rejects().guarding(outputs.rejects());
  }

  /** Runs an attempt, and tells the driver why if it fails. */
  static void run(TaskInputOutputContext<?, ?, ?, ?> context, Body body)
      throws IOException, InterruptedException {
    Task task = null;
    try {
      task = new Task(context);
      task.run(body);
    } catch (IOException | RuntimeException | Error e) {
      InputSlice faulty = task == null ? null : task.faulty;
      TaskFailure.of(e, faulty).report(context);
      throw e;
    }
  }

  private void run(Body body) throws IOException {
    try {
      tick();
      body.run(spec.logic(), this);
      List<OutputFile> files = outputs.close();
      outputs
          .rowsByChannel()
          .forEach((channel, rows) -> stats.count(new TaskStats.RowsWritten(channel), rows));
      stats.count(TaskStats.Common.DROPPED_RESULTS, outputs.droppedResults());
      stats.count(TaskStats.Common.SHUFFLED_BYTES, shuffleTotals.bytesSent());
      counter("rows written", stats.rowsWritten(Channel.RESULT));
      JavaSerialization.write(
          new TaskResult(
              spec.folder(), outputs.task(), extents, files, shuffleTotals.balance(), stats),
          FileSystems.child(outputs.folder(), TaskResult.pathOf(outputs.task())),
          conf());
    } finally {
      outputs.abandon();
      IOUtils.closeStreams(open.toArray(Closeable[]::new));
      IOUtils.closeStreams(spills.toArray(Closeable[]::new));
    }
  }

  public Configuration conf() {
    return context.getConfiguration();
  }

  /** Its number among the job's map tasks, or its reduce tasks. */
  public int index() {
    return context instanceof MapContext<?, ?, ?, ?> mapping
        ? ((TableSplit) mapping.getInputSplit()).index()
        : context.getTaskAttemptID().getTaskID().getId();
  }

  public TaskStats stats() {
    return stats;
  }

  public TaskOutputs outputs() {
    return outputs;
  }

  /**
   * Shows a count in Hadoop's own pages. The report never relies on it: counters are lost without a
   * history server.
   */
  public void counter(String name, long more) {
    context.getCounter(COUNTERS, name).increment(more);
  }

  public SliceReader open(InputSlice inputSlice) throws IOException {
    SliceReader rows =
        new SliceReader(
            this, inputSlice, requireNonNull(spec.inputs().get(inputSlice.input())), rejects);
    open.add(rows);
    return rows;
  }

  void read(InputSlice inputSlice, Extent extent) {
    extents.computeIfAbsent(inputSlice.input(), absent -> new ArrayList<>()).add(extent);
  }

  void closed(SliceReader rows) {
    open.remove(rows);
  }

  void blame(InputSlice inputSlice) {
    faulty = inputSlice;
  }

  /** Batches of one side's rows for so many hash partitions, within this task's budget. */
  public Batches batches(Side side, int section, int partitions, int reducers) {
    return new Batches(shuffle(), spec.taskBudget(), side, section, partitions, reducers);
  }

  /** The way to the reducers. Only a map task has it. */
  @SuppressWarnings("unchecked") // TableMapper declares these types.
  public ShuffleWriter shuffle() {
    return new ShuffleWriter(
        (TaskInputOutputContext<?, ?, BytesWritable, AvroValue<ByteSlice>>) context, shuffleTotals);
  }

  public Spill spill() {
    return new Spill(this::newSpillFile, spec.taskBudget(), this::tick);
  }

  /** The file loses its name as it is opened, so nothing else can reach it or leave it behind. */
  private FileChannel newSpillFile() throws IOException {
    // In a YARN container, the temporary folder is the container's own.
    FileChannel file =
        FileChannel.open(
            Paths.get(
                Objects.requireNonNullElse(
                    spec.localFolder(), System.getProperty("java.io.tmpdir")),
                "spill-" + context.getTaskAttemptID() + "-" + spillCount++),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    spills.removeIf(earlier -> !earlier.isOpen());
    spills.add(file);
    return file;
  }

  public InputStream openSideFile(int index) throws IOException {
    return spec.embedded()
        ? spec.sideFiles().get(index).open(conf())
        : new FileInputStream(JobSpec.sideFileLink(index));
  }

  /** The last side file holds them. */
  Object[] sharedValues() throws IOException {
    return shared(
        "values of the splits",
        Object[].class,
        () ->
            JavaSerialization.read(
                openSideFile(spec.sideFiles().size() - 1), Object[].class, conf()));
  }

  /** A value that is loaded once for all tasks of this job in this JVM. */
  public <T> T shared(String name, Class<T> type, Loader<T> loader) throws IOException {
    return state.shared(name, type, loader);
  }

  /**
   * Tells Hadoop that the task is alive, and ends it if the job has been stopped. Call it now and
   * then in long loops.
   */
  public void tick() {
    if (state.isStopped()) {
      throw new CancellationException("the job was stopped");
    }
    context.progress();
  }

  /** Moves a map task's progress on. */
  void advance(long bytes) throws IOException {
    tick();
    bytesRead += bytes;
    if (context instanceof MapContext<?, ?, ?, ?> mapping) {
      ((TableSplit) mapping.getInputSplit()).bytesRead = bytesRead;
      try {
        // Hadoop asks the record reader for its progress only here.
        mapping.nextKeyValue();
      } catch (InterruptedException e) {
        throw ShuffleWriter.interrupted(e);
      }
    }
  }
}
