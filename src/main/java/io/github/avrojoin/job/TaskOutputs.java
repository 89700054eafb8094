package io.github.avrojoin.job;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.RejectSink;
import io.github.avrojoin.format.RowWriter;
import io.github.avrojoin.format.WorkFileStream;
import io.github.avrojoin.format.avro.Bucket;
import io.github.avrojoin.match.Spill;
import io.github.avrojoin.problem.Terms;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.RowSink;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.table.FileFormat;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jspecify.annotations.Nullable;

/**
 * The files of one attempt. They lie in its own folder until Hadoop commits it, and are opened only
 * when a row comes.
 */
public final class TaskOutputs {
  private static final int ROWS_BETWEEN_TICKS = 1 << 14;

  private final TaskAttemptContext context;
  private final Path folder;
  private final String id;
  private final Map<String, Channel> channels;
  private final Spill spill;
  private final Runnable tick;
  private final Map<String, Counted> sinks = new LinkedHashMap<>();
  private final List<OpenFile> files = new ArrayList<>();

  /** A file of rows counts them itself, apart from its channel. */
  private final class OpenFile implements RowWriter {
    final String channel;
    final String relative;
    final WorkFileStream stream;
    @Nullable RowWriter writer;
    long rows;

    OpenFile(String channel, String relative) throws IOException {
      this.channel = channel;
      this.relative = relative;
      stream =
          WorkFileStream.create(
              Disk.child(folder, channel + "/" + relative), context.getConfiguration());
      files.add(this);
    }

    RowWriter in(FileFormat format, @Nullable Bucket bucket) throws IOException {
      writer = format.open(stream, bucket);
      return this;
    }

    @Override
    public void accept(Span row) throws IOException {
      requireNonNull(writer).accept(row);
    }

    @Override
    public long rows() {
      return rows;
    }

    @Override
    public void close() throws IOException {
      if (writer != null) {
        writer.close();
        rows = writer.rows();
        // A task may write thousands of files, and each writer has buffers.
        writer = null;
      }
    }
  }

  private final class Counted implements RowSink {
    final String name;
    final Channel channel;
    @Nullable RowWriter writer;

    /** The writer, or what it would only pass each row on to. */
    @Nullable RowSink direct;

    long rows;

    Counted(String name) {
      this.name = name;
      channel = requireNonNull(channels.get(name), name);
    }

    @Override
    public void accept(Span row) throws IOException {
      RowSink sink = direct;
      if (sink == null) {
        sink =
            use(
                channel.partitionBy().isEmpty()
                    ? open("")
                    : new PartitionWriter(channel, this::open, spill));
      }
      sink.accept(row);
      if (++rows % ROWS_BETWEEN_TICKS == 0) {
        tick.run();
      }
    }

    RowSink use(RowWriter next) {
      writer = next;
      direct = next instanceof OpenFile file ? requireNonNull(file.writer) : next;
      return direct;
    }

    RowWriter open(String partition) throws IOException {
      // Creating and closing thousands of files can take longer than a cluster waits.
      tick.run();
      return new OpenFile(name, partition + "part-" + id + channel.format().extension())
          .in(channel.format(), null);
    }
  }

  TaskOutputs(
      TaskInputOutputContext<?, ?, ?, ?> context,
      Map<String, Channel> channels,
      Spill spill,
      Runnable tick)
      throws IOException {
    this.context = context;
    this.channels = channels;
    this.spill = spill;
    this.tick = tick;
    folder = ((FileOutputCommitter) context.getOutputCommitter()).getWorkPath();
    TaskID task = context.getTaskAttemptID().getTaskID();
    id = TaskResult.taskName(task.getTaskType() == TaskType.MAP, task.getId());
  }

  String task() {
    return id;
  }

  public RowSink channel(String name) {
    return sinks.computeIfAbsent(name, Counted::new);
  }

  /** The result, and its text copy if there is one. */
  public RowSink result() {
    RowSink result = channel(Channel.RESULT);
    if (!channels.containsKey(Channel.TEXT)) {
      return result;
    }
    RowSink text = channel(Channel.TEXT);
    return row -> {
      result.accept(row);
      text.accept(row);
    };
  }

  /** Ends the result's current file, and starts one that is this bucket. */
  public void startBucket(Bucket bucket) throws IOException {
    Counted result = sinks.computeIfAbsent(Channel.RESULT, Counted::new);
    if (result.writer != null) {
      result.writer.close();
    }
    FileFormat format = result.channel.format();
    result.use(
        new OpenFile(
                Channel.RESULT,
                "part-" + TaskResult.taskName(false, bucket.index()) + format.extension())
            .in(format, bucket));
  }

  /** This task's file in a channel that does not hold rows. The caller closes it. */
  public OutputStream create(String channel) throws IOException {
    return new OpenFile(channel, "part-" + id).stream;
  }

  /** Where bad rows go: nowhere in a job that only prepares another, which will meet them again. */
  RejectSink rejects() {
    if (!channels.containsKey(Channel.REJECTS)) {
      return RejectSink.DISCARD;
    }
    RowSink sink = channel(Channel.REJECTS);
    Terms terms = Terms.of(context.getConfiguration()::get);
    Bytes row = new Bytes();
    return (fault, text) -> {
      row.clear();
      Span.of(fault.file()).copySizedTo(row);
      row.addLong(fault.offset());
      Span.of(fault.reason().in(terms)).copySizedTo(row);
      text.copySizedTo(row);
      sink.accept(row.span());
    };
  }

  /** Closes the channels, counts their rows, and lists every file. */
  List<TaskResult.OutputFile> close(Notes notes) throws IOException {
    for (Counted sink : sinks.values()) {
      if (sink.writer != null) {
        sink.writer.close();
      }
      notes.count(sink.name, sink.rows);
    }
    return files.stream()
        .map(
            file ->
                new TaskResult.OutputFile(
                    file.channel, file.relative, file.stream.written().version(), file.rows))
        .toList();
  }

  void write(TaskResult result) throws IOException {
    Serial.write(result, Disk.child(folder, TaskResult.pathOf(id)), context.getConfiguration());
  }

  /** Lets go of the files and buffers that a failure left open. */
  void abandon() {
    sinks.clear();
    IOUtils.closeStreams(files.stream().map(file -> file.stream).toArray(Closeable[]::new));
    files.clear();
  }
}
