package io.github.avrojoin.job;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.RejectSink;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.Spill;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.table.Extent;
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

/** One attempt at a map or reduce task, as a {@link Work} sees it. */
public final class Task {

  private static final String COUNTERS = "avrojoin";

  /** Loads something that the tasks of a JVM share. */
  @FunctionalInterface
  public interface Loader<T> {
    T load() throws IOException;
  }

  /** The body of a task. */
  @FunctionalInterface
  public interface Body {
    void run(Work work, Task task) throws IOException;
  }

  private final TaskInputOutputContext<?, ?, ?, ?> context;
  private final JobSpec spec;
  private final JobState state;
  private final Notes notes = new Notes();
  private final TaskOutputs outputs;
  private final RejectSink rejects;
  private final Set<Rows> open = new HashSet<>();
  private @Nullable Piece faulty;
  private final Set<FileChannel> spills = new HashSet<>();
  private int spillCount;
  private long bytesRead;
  private final Map<InputId, List<Extent>> extents = new HashMap<>();
  public final ShuffleTotals shuffleTotals = new ShuffleTotals();

  private Task(TaskInputOutputContext<?, ?, ?, ?> context) throws IOException {
    this.context = context;
    spec = JobSpec.load(context.getConfiguration());
    state = JobState.of(spec.folder());
    outputs = new TaskOutputs(context, spec.sink(), spill(), this::tick);
    rejects = spec.rejects().guarding(outputs.rejects());
  }

  /** Runs an attempt, and tells the driver why if it fails. */
  public static void run(TaskInputOutputContext<?, ?, ?, ?> context, Body body)
      throws IOException, InterruptedException {
    Task task = null;
    try {
      task = new Task(context);
      task.run(body);
    } catch (IOException | RuntimeException | Error e) {
      Piece faulty = task == null ? null : task.faulty;
      TaskFailure.of(e, faulty).report(context);
      throw e;
    }
  }

  private void run(Body body) throws IOException {
    try {
      tick();
      body.run(spec.work(), this);
      List<OutputFile> files = outputs.close();
      outputs
          .rowsByChannel()
          .forEach((channel, rows) -> notes.count(new Notes.RowsWritten(channel), rows));
      notes.count(Notes.Common.DROPPED_RESULTS, outputs.droppedResults());
      notes.count(Notes.Common.SHUFFLED_BYTES, shuffleTotals.bytesSent());
      counter("rows written", notes.rowsWritten(Channel.RESULT));
      Serial.write(
          new TaskResult(
              spec.folder(),
              outputs.task(),
              extents,
              outputs.warnings(),
              files,
              shuffleTotals.balance(),
              notes),
          Disk.child(outputs.folder(), TaskResult.pathOf(outputs.task())),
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
    return context.getTaskAttemptID().getTaskID().getId();
  }

  public Notes notes() {
    return notes;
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

  public Rows open(Piece piece) throws IOException {
    Rows rows = new Rows(this, piece, requireNonNull(spec.inputs().get(piece.input())), rejects);
    open.add(rows);
    return rows;
  }

  public void read(Piece piece, Extent extent) {
    extents.computeIfAbsent(piece.input(), absent -> new ArrayList<>()).add(extent);
  }

  public void closed(Rows rows) {
    open.remove(rows);
  }

  public void blame(Piece piece) {
    faulty = piece;
  }

  /** Batches of one side's rows for so many buckets, within this task's budget. */
  public Batches batches(Side side, int section, int buckets, int reducers) {
    return new Batches(shuffle(), spec.taskBudget(), side, section, buckets, reducers);
  }

  /** The way to the reducers. Only a map task has it. */
  @SuppressWarnings("unchecked") // TableMapper declares these types.
  public Shuffle shuffle() {
    return new Shuffle(
        (TaskInputOutputContext<?, ?, BytesWritable, AvroValue<Span>>) context, shuffleTotals);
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

  /** A value that is loaded once for all tasks of this job in this JVM. */
  public <T> T shared(String name, Class<T> type, Loader<T> loader) throws IOException {
    return state.shared(name, type, loader);
  }

  /**
   * Tells Hadoop that the task is alive, and ends it if the job has been stopped. Call it now and
   * then in long loops.
   */
  public void tick() {
    if (state.stopped) {
      throw new CancellationException("the job was stopped");
    }
    context.progress();
  }

  /** Moves a map task's progress on. */
  public void advance(long bytes) throws IOException {
    tick();
    bytesRead += bytes;
    if (context instanceof MapContext<?, ?, ?, ?> mapping) {
      ((TableSplit) mapping.getInputSplit()).bytesRead = bytesRead;
      try {
        // Hadoop asks the record reader for its progress only here.
        mapping.nextKeyValue();
      } catch (InterruptedException e) {
        throw Shuffle.interrupted(e);
      }
    }
  }
}
