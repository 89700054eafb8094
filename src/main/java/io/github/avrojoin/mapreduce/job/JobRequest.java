package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.JobSpec;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.output.Sink;
import io.github.avrojoin.storage.table.SourceTable;
import io.github.avrojoin.storage.table.Splitter;
import io.github.avrojoin.storage.table.TableScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A job to run. By default it is map-only and writes nothing but its statistics. */
public final class JobRequest {
  final String name;
  final TaskLogic logic;
  final Map<InputId, SourceTable> inputs = new LinkedHashMap<>();
  Sink sink = Sink.NONE;
  List<WorkFile> sideFiles = List.of();
  @Nullable List<List<InputSlice>> groups;
  @Nullable Supplier<Schema> shuffled;
  @Nullable Pipe source;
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
  public JobRequest shuffling(Supplier<Schema> value, int reducerCount, double bytesPerStoredByte) {
    shuffled = value;
    reducers = reducerCount;
    expansion = bytesPerStoredByte;
    return this;
  }

  /**
   * The splits, in the order of the rows. {@code size} gives that of the next for the bytes that
   * are left.
   */
  List<List<InputSlice>> split(
      LongUnaryOperator size, Set<String> uncut, ToLongFunction<DataFile> blockBytes) {
    long left = bytes();
    if (groups != null) {
      return Splitter.pack(
          groups, inputSlice -> inputSlice.slice().length(), size.applyAsLong(left / 4));
    }
    List<List<InputSlice>> splits = new ArrayList<>();
    for (Map.Entry<InputId, SourceTable> input : inputs.entrySet()) {
      left -= input.getValue().bytes();
      long later = left;
      for (List<Slice> slices :
          Splitter.split(
              input.getValue().files(), own -> size.applyAsLong(own + later), uncut, blockBytes)) {
        splits.add(slices.stream().map(slice -> new InputSlice(input.getKey(), slice)).toList());
      }
    }
    // Reducers may have work to do even with no input, and Hadoop wants a mapper.
    return splits.isEmpty() ? List.of(List.of()) : splits;
  }

  /** The stored size of its inputs. */
  long bytes() {
    return inputs.values().stream().mapToLong(SourceTable::bytes).sum();
  }

  /** Its input files, and the folder that it writes to. */
  Stream<Path> paths(Path folder) {
    return Stream.concat(
        Stream.of(folder),
        inputs.values().stream().flatMap(table -> table.files().stream()).map(DataFile::path));
  }

  JobSpec spec(Path folder, List<WorkFile> allSideFiles, JobRunner.Environment environment) {
    Map<InputId, TableScan> scans = new HashMap<>();
    inputs.forEach((input, table) -> scans.put(input, table.scan()));
    Capacity capacity = environment.capacity();
    return new JobSpec(
        logic,
        folder.toUri(),
        scans,
        sink,
        allSideFiles,
        environment.rejects(),
        capacity.taskBudget(),
        capacity.embedded() ? environment.localFolder().toString() : null);
  }

  /** The pipe that takes its result, if that goes to no files. */
  Optional<Pipe> resultPipe() {
    return Optional.ofNullable((Pipe) sink.pipe());
  }
}
