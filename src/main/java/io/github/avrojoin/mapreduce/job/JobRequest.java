package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.storage.output.Sink;
import io.github.avrojoin.storage.table.SourceTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A job to run. By default it is map-only and writes nothing but its statistics. */
public final class JobRequest {
  final String name;
  final TaskLogic logic;
  final Map<InputId, SourceTable> inputs = new LinkedHashMap<>();
  Sink sink = Sink.NONE;
  List<WorkFile> sideFiles = List.of();
  @Nullable List<List<InputSlice>> groups;
  @Nullable Schema shuffled;
  int reducers;
  double expansion;
  long leastSplitBytes = 1;

  /** The name says what the job does, in the progress bar and on the cluster. */
  public JobRequest(String name, TaskLogic logic) {
    this.name = name;
    this.logic = logic;
  }

  public JobRequest reading(InputId input, SourceTable table) {
    inputs.put(input, table);
    return this;
  }

  public JobRequest writing(Sink outputs) {
    sink = outputs;
    return this;
  }

  /** Files that every task reads, through the distributed cache. */
  public JobRequest sharing(List<WorkFile> files) {
    sideFiles = List.copyOf(files);
    return this;
  }

  /** Has each group read by one task, where files are otherwise cut anywhere. */
  public JobRequest inGroups(List<List<InputSlice>> inseparable) {
    groups = inseparable;
    return this;
  }

  /** Makes splits large enough to be worth what each task has to load or report. */
  public JobRequest splitsOfAtLeast(long bytes) {
    leastSplitBytes = Math.max(1, bytes);
    return this;
  }

  /**
   * Adds a shuffle.
   *
   * @param value the Avro schema of what is sent
   * @param bytesPerStoredByte how much a mapper sends for each byte of its split
   */
  public JobRequest shuffling(Schema value, int reducerCount, double bytesPerStoredByte) {
    shuffled = value;
    reducers = reducerCount;
    expansion = bytesPerStoredByte;
    return this;
  }
}
