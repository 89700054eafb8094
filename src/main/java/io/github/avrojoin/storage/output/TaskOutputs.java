package io.github.avrojoin.storage.output;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.Bucket;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files of one attempt, which are opened only when a row comes. Each split has its own, so that
 * their order is that of the input. Under Hadoop they lie in the attempt's folder until that is
 * committed.
 */
public final class TaskOutputs {
  private final Path folder;
  private final Configuration conf;
  private final Sink sink;
  private final Spill spill;
  private final @Nullable PartQueue resultParts;
  private final Map<String, Counted> sinks = new LinkedHashMap<>();
  private final List<OpenFile> files = new ArrayList<>();
  private final BatchingSink badRows =
      new BatchingSink(Channel.REJECT, rows -> channel(Channel.REJECTS).accept(rows));
  private @Nullable HeldPart held;
  private ResultPipe.@Nullable Inlet inlet;
  private String part = "";
  private long droppedResults;

  /** A file of rows counts them itself, apart from its channel. */
  private final class OpenFile implements BatchWriter {
    final String channel;
    final String relative;
    final WorkFileStream stream;
    @Nullable BatchWriter writer;
    long rows;

    OpenFile(String channel, String relative) throws IOException {
      this.channel = channel;
      this.relative = relative;
      stream = WorkFileStream.create(FileSystems.child(folder, channel + "/" + relative), conf);
      files.add(this);
    }

    BatchWriter in(WriteSpec spec) throws IOException {
      writer = spec.format().writer(stream, spec);
      return this;
    }

    @Override
    public void accept(Batch batch) throws IOException {
      requireNonNull(writer).accept(batch);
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

  private final class Counted implements BatchSink {
    final String name;
    final Channel channel;
    final RowTransform.Operator arrangement;
    @Nullable BatchWriter writer;
    long rows;

    Counted(String name) {
      this.name = name;
      channel = requireNonNull(sink.channels().get(name), name);
      arrangement = RowTransform.bindAll(channel.arrangement());
    }

    @Override
    public void accept(Batch batch) throws IOException {
      if (batch.size() > 0) {
        destination().accept(arrangement.apply(batch));
        rows += batch.size();
        spill.progress().run();
      }
    }

    private BatchSink destination() throws IOException {
      ResultPipe pipe = sink.pipe();
      if (pipe != null && name.equals(Channel.RESULT)) {
        inlet = inlet == null ? pipe.open(spill) : inlet;
        return inlet;
      }
      writer = writer == null ? open() : writer;
      return writer;
    }

    private BatchWriter open() throws IOException {
      if (!channel.partitionBy().isEmpty()) {
        return new PartitionWriter(
            channel, partition -> open(partition, PartitionWriter.bytesPerFile(spill)), spill);
      }
      if (resultParts == null || !name.equals(Channel.RESULT)) {
        return open("", spill.budget() / 2);
      }
      held = resultParts.open(part);
      return channel.format().format().writer(held, channel.format().within(spill.budget() / 2));
    }

    private BatchWriter open(String partition, long memory) throws IOException {
      // Creating and closing thousands of files can take longer than a cluster waits.
      spill.progress().run();
      return new OpenFile(name, partition + "part-" + part + channel.format().extension())
          .in(channel.format().within(memory));
    }

    /** Ends its current file, and says how many rows that has. */
    long endFile() throws IOException {
      BatchWriter ended = writer;
      writer = null;
      if (ended == null) {
        return 0;
      }
      ended.close();
      return ended.rows();
    }
  }

  /** With {@code resultParts}, the result goes there instead of into the folder. */
  public TaskOutputs(
      Path folder, Configuration conf, Sink sink, Spill spill, @Nullable PartQueue resultParts) {
    this.folder = folder;
    this.conf = conf;
    this.sink = sink;
    this.spill = spill;
    this.resultParts = resultParts;
  }

  /** What the files of a split or a reducer are called. */
  public static String taskName(boolean map, int index) {
    return (map ? "m-" : "r-") + Integer.toString(1_000_000 + index).substring(1);
  }

  /** Ends the files so far. Those to come have this name. */
  public void startPart(String name) throws IOException {
    endPart();
    part = name;
  }

  private void endPart() throws IOException {
    badRows.flush();
    long resultRows = 0;
    for (Counted channel : sinks.values()) {
      long rows = channel.endFile();
      resultRows = channel.name.equals(Channel.RESULT) ? rows : resultRows;
    }
    if (resultParts != null && !part.isEmpty()) {
      resultParts.end(part, held == null ? null : held.whole(), resultRows);
    }
    held = null;
  }

  public String part() {
    return part;
  }

  public BatchSink channel(String name) {
    return sinks.computeIfAbsent(name, Counted::new);
  }

  /** Takes the rows of the result: through the sink's transforms, and also to a text copy. */
  public BatchSink result() {
    BatchSink result = channel(Channel.RESULT);
    BatchSink text = sink.channels().containsKey(Channel.TEXT) ? channel(Channel.TEXT) : rows -> {};
    RowTransform.Operator transforms = RowTransform.bindAll(sink.transforms());
    return rows -> {
      Batch kept = transforms.apply(rows);
      droppedResults += rows.size() - kept.size();
      result.accept(kept);
      text.accept(kept);
    };
  }

  /** The same for encoded rows, which wait until it is flushed. */
  public BatchingSink resultRows() {
    return new BatchingSink(sink.rows(), result());
  }

  /** Ends the result's current file, and starts one that is this bucket. */
  public void startBucket(Bucket bucket) throws IOException {
    Counted result = sinks.computeIfAbsent(Channel.RESULT, Counted::new);
    result.endFile();
    WriteSpec format = result.channel.format();
    result.writer =
        new OpenFile(Channel.RESULT, "part-" + taskName(false, bucket.index()) + format.extension())
            .in(format.as(bucket));
  }

  /** The current split's file in a channel that does not hold rows. The caller closes it. */
  public OutputStream create(String channel) throws IOException {
    return new OpenFile(channel, "part-" + part).stream;
  }

  /** Where bad rows go: nowhere in a job that only prepares another, which will meet them again. */
  public RejectSink rejects() {
    if (!sink.channels().containsKey(Channel.REJECTS)) {
      return RejectSink.DISCARD;
    }
    Terms terms = Terms.of(conf::get);
    ByteBuilder row = new ByteBuilder();
    return (fault, text) -> {
      row.clear();
      ByteSlice.of(fault.file()).copySizedTo(row);
      row.addLong(fault.offset());
      ByteSlice.of(fault.reason().in(terms)).copySizedTo(row);
      text.copySizedTo(row);
      badRows.accept(row.slice());
    };
  }

  /** Closes the channels, and lists every file in the folder. */
  public List<OutputFile> close() throws IOException {
    endPart();
    if (inlet != null) {
      inlet.finish();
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
    inlet = null;
    files.forEach(file -> IOUtils.closeQuietly(file.stream));
    files.clear();
    IOUtils.closeQuietly(held);
  }
}
