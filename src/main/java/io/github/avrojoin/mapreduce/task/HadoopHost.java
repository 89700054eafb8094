package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.shuffle.HadoopShuffle;
import io.github.avrojoin.mapreduce.shuffle.ShuffleWriter;
import java.io.IOException;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.jspecify.annotations.Nullable;

/** Runs a task within one of Hadoop's attempts, which has one split or one reducer's input. */
final class HadoopHost implements TaskHost {
  private static final String COUNTERS = "avrojoin";

  private final TaskInputOutputContext<?, ?, ?, ?> context;
  private boolean hasGivenSplit;

  private HadoopHost(TaskInputOutputContext<?, ?, ?, ?> context) {
    this.context = context;
  }

  /** Runs the attempt, and leaves its result in its folder, or tells the driver why it failed. */
  static void run(TaskInputOutputContext<?, ?, ?, ?> context, Task.Body body)
      throws IOException, InterruptedException {
    HadoopHost host = new HadoopHost(context);
    Task task = null;
    try {
      task = new Task(JobSpec.load(host.conf()), host);
      TaskResult result = task.run(body);
      JavaSerialization.write(
          result, FileSystems.child(host.folder(), TaskResult.pathOf(result.task())), host.conf());
    } catch (IOException | RuntimeException | Error e) {
      (task == null ? TaskFailure.of(e, null) : task.failure(e)).report(context);
      throw e;
    }
  }

  @Override
  public Configuration conf() {
    return context.getConfiguration();
  }

  @Override
  public Path folder() throws IOException {
    return ((PathOutputCommitter) context.getOutputCommitter()).getWorkPath();
  }

  @Override
  public boolean sharesHeap() {
    return false;
  }

  @Override
  public @Nullable Split nextSplit(Task task) throws IOException {
    if (hasGivenSplit) {
      return null;
    }
    hasGivenSplit = true;
    // The last side file holds what the splits have in common.
    Object[] values =
        task.shared(
            "values of the splits",
            Object[].class,
            () ->
                JavaSerialization.read(
                    task.openSideFile(task.sideFiles() - 1), Object[].class, conf()));
    return ((TableSplit) ((MapContext<?, ?, ?, ?>) context).getInputSplit())
        .resolve(values, conf());
  }

  @Override
  @SuppressWarnings("unchecked") // TableMapper declares these types.
  public ShuffleWriter.Transport shuffle() {
    return HadoopShuffle.sending(
        (TaskInputOutputContext<?, ?, BytesWritable, AvroValue<ByteSlice>>) context);
  }

  @Override
  public void keepAlive() {
    context.progress();
  }

  @Override
  public void advance(long bytes) throws IOException {
    MapContext<?, ?, ?, ?> mapping = (MapContext<?, ?, ?, ?>) context;
    ((TableSplit) mapping.getInputSplit()).bytesRead.addAndGet(bytes);
    try {
      // Hadoop asks the record reader for its progress only here.
      mapping.nextKeyValue();
    } catch (InterruptedException e) {
      throw HadoopShuffle.interrupted(e);
    }
  }

  /** The report never relies on a counter: they are lost without a history server. */
  @Override
  public void count(String name, long more) {
    context.getCounter(COUNTERS, name).increment(more);
  }
}
