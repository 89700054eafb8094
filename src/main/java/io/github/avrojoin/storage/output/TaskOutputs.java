package io.github.avrojoin.storage.output;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.format.Bucket;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowWriter;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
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
  private final Sink sink;
  private final Map<String, Channel> channels;

  private long droppedResults;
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
              FileSystems.child(folder, channel + "/" + relative), context.getConfiguration());
      files.add(this);
    }

    RowWriter in(WriteSpec spec) throws IOException {
      writer = spec.format().writer(stream, spec);
      return this;
    }

    @Override
    public void accept(ByteSlice row) throws IOException {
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
    public void accept(ByteSlice row) throws IOException {
      RowSink next = direct;
      if (next == null) {
        next =
            use(
                channel.partitionBy().isEmpty()
                    ? open("")
                    : new PartitionWriter(channel, this::open, spill));
      }
      next.accept(row);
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
          .in(
              channel
                  .format()
                  .within(
                      channel.partitionBy().isEmpty()
                          ? spill.budget() / 2
                          : PartitionWriter.bytesPerFile(spill)));
    }
  }

  public TaskOutputs(
      TaskInputOutputContext<?, ?, ?, ?> context, String id, Sink sink, Spill spill, Runnable tick)
      throws IOException {
    this.context = context;
    this.sink = sink;
    channels = sink.channels();
    this.spill = spill;
    this.tick = tick;
    this.id = id;
    folder = ((PathOutputCommitter) context.getOutputCommitter()).getWorkPath();
  }

  /** What a task is called in the names of its files. */
  public static String taskName(boolean map, int index) {
    return String.format(Locale.ROOT, "%s-%06d", map ? "m" : "r", index);
  }

  /** The attempt's own folder. */
  public Path folder() {
    return folder;
  }

  public String task() {
    return id;
  }

  public RowSink channel(String name) {
    return sinks.computeIfAbsent(name, Counted::new);
  }

  /** Takes the rows of the result: through the sink's transforms, and also to a text copy. */
  public RowSink result() {
    RowSink files = resultFiles();
    if (sink.transforms().isEmpty()) {
      return files;
    }
    Row row = new Row(sink.rows());
    RowTransform.Operator transforms = RowTransform.bindAll(sink.transforms());
    return bytes -> {
      Row kept = transforms.apply(row.wrap(bytes));
      if (kept == null) {
        droppedResults++;
      } else {
        files.accept(kept.bytes());
      }
    };
  }

  private RowSink resultFiles() {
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
    WriteSpec format = result.channel.format();
    result.use(
        new OpenFile(Channel.RESULT, "part-" + taskName(false, bucket.index()) + format.extension())
            .in(format.as(bucket)));
  }

  /** This task's file in a channel that does not hold rows. The caller closes it. */
  public OutputStream create(String channel) throws IOException {
    return new OpenFile(channel, "part-" + id).stream;
  }

  /** Where bad rows go: nowhere in a job that only prepares another, which will meet them again. */
  public RejectSink rejects() {
    if (!channels.containsKey(Channel.REJECTS)) {
      return RejectSink.DISCARD;
    }
    RowSink rejects = channel(Channel.REJECTS);
    Terms terms = Terms.of(context.getConfiguration()::get);
    ByteBuilder row = new ByteBuilder();
    return (fault, text) -> {
      row.clear();
      ByteSlice.of(fault.file()).copySizedTo(row);
      row.addLong(fault.offset());
      ByteSlice.of(fault.reason().in(terms)).copySizedTo(row);
      text.copySizedTo(row);
      rejects.accept(row.slice());
    };
  }

  /** Closes the channels, and lists every file. */
  public List<OutputFile> close() throws IOException {
    for (Counted channel : sinks.values()) {
      if (channel.writer != null) {
        channel.writer.close();
      }
    }
    return files.stream()
        .map(
            file ->
                new OutputFile(
                    file.channel, file.relative, file.stream.written().version(), file.rows))
        .toList();
  }

  public Map<String, Long> rowsByChannel() {
    return sinks.values().stream()
        .collect(Collectors.toMap(channel -> channel.name, channel -> channel.rows));
  }

  public long droppedResults() {
    return droppedResults;
  }

  /** Lets go of the files and buffers that a failure left open. */
  public void abandon() {
    sinks.clear();
    IOUtils.closeStreams(files.stream().map(file -> file.stream).toArray(Closeable[]::new));
    files.clear();
  }
}
