package io.github.avrojoin.job;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.RejectSink;
import io.github.avrojoin.match.Spill;
import io.github.avrojoin.row.Span;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/** One attempt at a map or reduce task, as a {@link Work} sees it. */
public final class Task {
  public static final String NOTES = "notes";
  private static final String COUNTERS = "avrojoin";
  private static final Duration WAIT_TO_BE_KILLED = Duration.ofMinutes(1);

  /** Loads something that the tasks of a JVM share. */
  @FunctionalInterface
  public interface Loader<T> {
    T load() throws IOException;
  }

  /** The body of a task. */
  @FunctionalInterface
  interface Body {
    void run(Work work) throws IOException;
  }

  private final TaskInputOutputContext<?, ?, ?, ?> context;
  private final JobSpec spec;
  private final JobState state;
  private final Notes notes = new Notes();
  private final TaskOutputs outputs;
  private final RejectSink rejects;
  private final Set<Rows> open = new HashSet<>();
  private @Nullable Piece faulty;
  private java.nio.file.@Nullable Path spillFolder;
  private long bytesRead;

  Task(TaskInputOutputContext<?, ?, ?, ?> context) throws IOException {
    this.context = context;
    spec = JobSpec.load(context.getConfiguration());
    state = JobState.of(spec.folder());
    outputs = new TaskOutputs(context, spec.channels(), spill(), this::tick);
    rejects = spec.rejects().guarding(outputs.rejects());
  }

  void run(Body body) throws IOException, InterruptedException {
    try {
      tick();
      body.run(spec.work());
      outputs.close(notes);
      counter("rows written", notes.count(Channel.RESULT));
      try (OutputStream out = outputs.create(NOTES, "")) {
        out.write(Serial.toBytes(notes));
      }
    } catch (IOException | RuntimeException | Error e) {
      outputs.abandon();
      report(TaskFailure.of(e, faulty));
      throw e;
    } finally {
      IOUtils.closeStreams(open.toArray(Closeable[]::new));
      if (spillFolder != null) {
        FileUtil.fullyDelete(spillFolder.toFile());
      }
    }
  }

  private void report(TaskFailure failure) throws IOException, InterruptedException {
    if (spec.embedded()) {
      state.failure.compareAndSet(null, failure);
      state.stopped = true;
      return;
    }
    Path folder = JobState.failureFolder(spec.folder());
    Path unfinished = new Path(folder, "_" + context.getTaskAttemptID());
    Serial.write(failure, unfinished, conf());
    Disk.of(folder, conf())
        .rename(unfinished, new Path(folder, context.getTaskAttemptID().toString()));
    if (failure.known() != null) {
      // Failing would make Hadoop try the same row three more times. The driver kills the job when
      // it sees the file.
      Thread.sleep(WAIT_TO_BE_KILLED.toMillis());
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

  void closed(Rows rows) {
    open.remove(rows);
  }

  void blame(Piece piece) {
    faulty = piece;
  }

  /** The way to the reducers. Only a map task has it. */
  @SuppressWarnings("unchecked") // TableMapper declares these types.
  public Shuffle shuffle() {
    return new Shuffle(
        (TaskInputOutputContext<?, ?, BytesWritable, AvroValue<Span>>) context, notes);
  }

  public Spill spill() {
    return new Spill(this::spillFolder, spec.taskBudget());
  }

  private java.nio.file.Path spillFolder() {
    if (spillFolder == null) {
      // In a YARN container, the temporary folder is the container's own.
      spillFolder =
          Paths.get(
              Objects.requireNonNullElse(spec.localFolder(), System.getProperty("java.io.tmpdir")),
              "spill-" + context.getTaskAttemptID());
      spillFolder.toFile().mkdirs();
    }
    return spillFolder;
  }

  public InputStream openSideFile(int index) throws IOException {
    return spec.embedded()
        ? Disk.open(new Path(spec.sideFiles().get(index)), conf())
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
  void advance(long bytes) throws IOException {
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
