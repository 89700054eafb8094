package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.JavaSerialization;
import io.github.avrojoin.mapreduce.task.JobSpec;
import io.github.avrojoin.mapreduce.task.SharedValues;
import io.github.avrojoin.mapreduce.task.TableSplit;
import io.github.avrojoin.mapreduce.task.TaskFailure;
import io.github.avrojoin.mapreduce.task.TaskResult;
import io.github.avrojoin.storage.output.TaskOutputs;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.ObjectStreamException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/** Runs each job as one of Hadoop's: on a cluster, or in its embedded runner. */
final class HadoopRunner implements TaskRunner {
  private final JobRunner.Environment environment;
  private final Configuration conf;
  private BlockMap blocks = BlockMap.NONE;

  HadoopRunner(JobRunner.Environment environment) {
    this.environment = environment;
    conf = environment.conf();
  }

  @Override
  public List<List<InputSlice>> split(JobRequest request, Set<String> uncut) throws IOException {
    blocks =
        environment.capacity().embedded()
            ? BlockMap.NONE
            : BlockMap.of(request.inputs.values(), conf);
    long bytes = TaskSizing.splitBytes(request, environment.capacity(), blocks, conf);
    return request.split(left -> bytes, uncut, blocks::blockBytes);
  }

  @Override
  public Outcome run(
      JobRequest request, Path folder, List<List<InputSlice>> splits, HeapLease lease)
      throws IOException, InterruptedException {
    SharedValues shared = new SharedValues();
    List<TableSplit> tableSplits = new ArrayList<>();
    for (List<InputSlice> split : splits) {
      tableSplits.add(new TableSplit(tableSplits.size(), split, blocks.hosts(split), shared));
    }
    List<WorkFile> sideFiles = new ArrayList<>(request.sideFiles);
    sideFiles.add(shared.write(new Path(environment.folder(), "shared-" + folder.getName()), conf));
    JobSpec spec = request.spec(folder, sideFiles, environment);
    try (Job job = JobSubmitter.submit(request, spec, tableSplits, environment.capacity(), conf)) {
      lease.holdUntil(job::isComplete);
      JobMonitor monitor = new JobMonitor(job, spec, conf);
      String tracking = "Tracking " + request.name + " at " + job.getTrackingURL();
      boolean succeeded =
          monitor.await(
              done -> {
                if (!spec.embedded()) {
                  environment.feedback().notice(tracking);
                }
                environment.feedback().progress(request.name, done);
              },
              environment.stopping());
      environment.requireNotStopped();
      if (succeeded) {
        return new Outcome(results(folder, splits.size(), request.reducers), null);
      }
      TaskFailure failure = monitor.failure().orElse(null);
      if (failure == null) {
        throw unexplained(request, job);
      }
      return new Outcome(List.of(), failure);
    } finally {
      if (spec.embedded()) {
        EmbeddedJob.removeMetrics();
      }
    }
  }

  private List<TaskResult> results(Path folder, int mappers, int reducers) throws IOException {
    List<TaskResult> results = new ArrayList<>();
    for (int task = 0; task < mappers + reducers; task++) {
      results.add(
          read(
              folder,
              TaskOutputs.taskName(task < mappers, task < mappers ? task : task - mappers)));
    }
    return results;
  }

  private TaskResult read(Path folder, String task) throws IOException {
    TaskResult result;
    try {
      result =
          JavaSerialization.read(
              FileSystems.open(FileSystems.child(folder, TaskResult.pathOf(task)), conf),
              TaskResult.class,
              conf);
    } catch (FileNotFoundException e) {
      throw JobAudit.failure("task " + task + " has left no record of its work", folder);
    } catch (EOFException | ObjectStreamException | ClassCastException e) {
      throw JobAudit.failure("the record of task " + task + " is damaged", folder);
    }
    if (!result.job().equals(folder.toUri()) || !result.task().equals(task)) {
      throw JobAudit.failure("the record of task " + task + " is another's", folder);
    }
    return result;
  }

  private Problem unexplained(JobRequest request, Job job)
      throws IOException, InterruptedException {
    boolean embedded = environment.capacity().embedded();
    String told =
        embedded
            ? "Hadoop could not use its own work files. Something removed them, or a disk is full ("
                + environment.localFolder().getParent()
                + " has "
                + Display.size(environment.localFolder().toFile().getUsableSpace())
                + " free)"
            : job.getJobState()
                + " "
                + Objects.requireNonNullElse(job.getStatus().getFailureInfo(), "")
                    .lines()
                    .findFirst()
                    .orElse("");
    return Problem.failed(
        Message.of(
            "The job \"{}\" failed: {}.\n{}",
            request.name,
            told.strip(),
            embedded
                ? Message.of(
                    "--verbose shows Hadoop's log; -D avrojoin.tmp.dir=PATH moves the temporary"
                        + " files.")
                : "Its logs are at " + job.getTrackingURL()));
  }
}
