package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.mapreduce.task.InputSlice;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * Runs a job's tasks on the threads of this process, with no job client and no files that memory
 * can stand in for. Each core has one mapper, which takes the next split whenever it is free.
 */
final class ThreadRunner implements TaskRunner {
  private final JobRunner.Environment environment;

  ThreadRunner(JobRunner.Environment environment) {
    this.environment = environment;
  }

  @Override
  public List<List<InputSlice>> split(JobRequest request, Set<String> uncut) {
    return request.split(
        TaskSizing.taperingSplits(request, environment.capacity(), environment.conf()),
        uncut,
        file -> 0);
  }

  @Override
  public Outcome run(
      JobRequest request, Path folder, List<List<InputSlice>> splits, HeapLease lease)
      throws IOException {
    ThreadJob job = new ThreadJob(request, folder, splits, environment);
    lease.holdUntil(job::hasEnded);
    return job.run();
  }
}
