package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.TaskFailure;
import io.github.avrojoin.mapreduce.task.TaskResult;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A way to run the tasks of a job: on the threads of this process, or through Hadoop. */
interface TaskRunner {
  /**
   * How the tasks ended.
   *
   * @param results one for each, if none failed
   * @param failure null if none did
   */
  record Outcome(List<TaskResult> results, @Nullable TaskFailure failure) {}

  /** Cuts a job's input into splits, in the order of the rows. */
  List<List<InputSlice>> split(JobRequest request, Set<String> uncut) throws IOException;

  /** However this ends, the tasks have ended too. It returns early if the run is stopped. */
  Outcome run(JobRequest request, Path folder, List<List<InputSlice>> splits, HeapLease lease)
      throws IOException, InterruptedException;
}
