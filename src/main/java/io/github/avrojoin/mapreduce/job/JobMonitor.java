package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.mapreduce.task.JavaSerialization;
import io.github.avrojoin.mapreduce.task.JobSpec;
import io.github.avrojoin.mapreduce.task.JobState;
import io.github.avrojoin.mapreduce.task.TaskFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.jspecify.annotations.Nullable;

/**
 * Follows a submitted job to its end, and ends it early when a task meets bad data or the run is
 * stopped.
 */
final class JobMonitor {
  private final Job job;
  private final JobSpec spec;
  private final JobState state;
  private final Configuration conf;
  private final Set<Path> heard = new HashSet<>();
  private @Nullable TaskFailure reported;

  JobMonitor(Job job, JobSpec spec, Configuration conf) {
    this.job = job;
    this.spec = spec;
    this.conf = conf;
    state = JobState.of(spec.folder());
  }

  /** Whether the job succeeded. However this ends, the job has ended too. */
  boolean await(DoubleConsumer progress, BooleanSupplier stopping) throws IOException {
    double mapShare = job.getNumReduceTasks() == 0 ? 1 : spec.logic().mapShare();
    try {
      while (!job.isComplete()) {
        if (stopping.getAsBoolean() || state.isRunnerDead() || hasKnownFailure()) {
          return false;
        }
        JobStatus status = job.getStatus();
        progress.accept(
            mapShare * status.getMapProgress() + (1 - mapShare) * status.getReduceProgress());
        Thread.sleep(spec.embedded() ? 5 : 500);
      }
      return job.isSuccessful();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } finally {
      end();
    }
  }

  private void end() throws IOException {
    state.stop();
    // An interrupt would break the calls that end the job.
    boolean interrupted = Thread.interrupted();
    try {
      if (!spec.embedded() && !job.isComplete()) {
        job.killJob();
      }
      // Embedded tasks are left to notice and end. Killed, they would go on writing after the
      // clean-up.
      while (spec.embedded() && !job.isComplete() && !state.isRunnerDead()) {
        LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        interrupted |= Thread.interrupted();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private boolean hasKnownFailure() throws IOException {
    return failure().filter(failure -> failure.known() != null).isPresent();
  }

  /** The failure that best explains why the job ended: one of bad data, else the latest. */
  Optional<TaskFailure> failure() throws IOException {
    if (spec.embedded()) {
      return state.failure();
    }
    for (FileStatus file : FileSystems.list(JobState.failureFolder(spec.folder()), conf)) {
      if (!file.getPath().getName().startsWith("_")
          && heard.add(file.getPath())
          && (reported == null || reported.known() == null)) {
        reported =
            JavaSerialization.read(FileSystems.open(file.getPath(), conf), TaskFailure.class, conf);
      }
    }
    return Optional.ofNullable(reported);
  }
}
