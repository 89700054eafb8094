package io.github.avrojoin.mapreduce.job;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.mapreduce.shuffle.HadoopShuffle;
import io.github.avrojoin.mapreduce.task.FollowingLogic;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.JobSpec;
import io.github.avrojoin.mapreduce.task.JobState;
import io.github.avrojoin.mapreduce.task.RejectPolicy;
import io.github.avrojoin.mapreduce.task.TaskFailure;
import io.github.avrojoin.mapreduce.task.TooLargeException;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.format.WriteSpec;
import io.github.avrojoin.storage.publish.PartCombiner;
import io.github.avrojoin.storage.table.ScanReader;
import io.github.avrojoin.storage.table.SourceTable;
import io.github.avrojoin.storage.table.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Runs the jobs of one run, one after another. A job counts only once its splits are known to
 * chain. Where one guessed its first row wrongly, the job runs again with that file in one piece.
 */
public final class JobRunner {
  /**
   * Where and how jobs run.
   *
   * @param folder where they commit their output; every task can reach it
   * @param resultFolder the same for the jobs that write the run's result
   * @param localFolder this machine's temporary folder
   */
  public record Environment(
      Configuration conf,
      Capacity capacity,
      Path folder,
      Path resultFolder,
      java.nio.file.Path localFolder,
      RejectPolicy rejects,
      Feedback feedback,
      BooleanSupplier stopping) {
    boolean isStopped() {
      return stopping.getAsBoolean() || Thread.currentThread().isInterrupted();
    }

    void requireNotStopped() {
      if (isStopped()) {
        throw Problem.failed("The run was stopped. Nothing was published.");
      }
    }
  }

  private final Environment environment;
  private final Configuration conf;
  private final TaskRunner tasks;
  private final Set<String> uncut = new HashSet<>();
  private final List<Report.Stage> stages = new ArrayList<>();
  private int files;

  public JobRunner(Environment environment) {
    this.environment = environment;
    conf = environment.conf();
    tasks = usesThreads(conf) ? new ThreadRunner(environment) : new HadoopRunner(environment);
  }

  public Capacity capacity() {
    return environment.capacity();
  }

  public Configuration conf() {
    return conf;
  }

  /** A free path that tasks can read. */
  public Path newPath(String kind) {
    return new Path(environment.folder(), kind + "-" + files++);
  }

  /** The time of each job so far. */
  public List<Report.Stage> stages() {
    return List.copyOf(stages);
  }

  /**
   * Makes a pipe the input of a job, which is to run once other jobs have filled that. Empty where
   * tasks do not share a heap, or the job cannot follow others.
   */
  public Optional<Pipe> pipeInto(JobRequest next) {
    if (tasks instanceof ThreadRunner && next.logic instanceof FollowingLogic logic) {
      next.source = new Pipe(next, logic, environment);
    }
    return Optional.ofNullable(next.source);
  }

  public JobResult run(JobRequest request) throws IOException {
    long start = System.nanoTime();
    try {
      Optional<JobResult> result = attempt(request);
      while (result.isEmpty()) {
        result = attempt(request);
      }
      request.resultPipe().ifPresent(Pipe::keepAttempt);
      return result.get();
    } finally {
      stages.add(new Report.Stage(request.name, (System.nanoTime() - start) / 1e9));
    }
  }

  /** Takes a channel's parts out of a job's result, as a table for another job. */
  public SourceTable take(JobResult result, String channel, String name, WriteSpec spec)
      throws IOException {
    long rows = result.stats().rowsWritten(channel);
    List<WorkFile> parts = result.take(channel).stream().map(PartCombiner.Part::file).toList();
    return SourceTable.handedOver(name, spec, parts, rows, environment.feedback(), conf);
  }

  /** Empty if more files have been found that must not be cut. */
  private Optional<JobResult> attempt(JobRequest request) throws IOException {
    environment.requireNotStopped();
    Path folder =
        new Path(
            request.sink.published() ? environment.resultFolder() : environment.folder(),
            "job-" + files++);
    List<List<InputSlice>> splits = tasks.split(request, uncut);
    request.resultPipe().ifPresent(Pipe::startAttempt);
    try (HeapLease lease = new HeapLease(request, capacity())) {
      lease.await(
          () -> {
            environment.requireNotStopped();
            environment.feedback().progress("wait for another run's job to free the heap", 0);
          });
      TaskRunner.Outcome outcome = tasks.run(request, folder, splits, lease);
      TaskFailure failure = outcome.failure();
      if (failure == null) {
        return collect(new JobAudit(request, splits, outcome.results(), folder, conf), folder);
      }
      uncut.addAll(suspects(request, splits, failure));
      FileSystems.delete(folder, conf);
      return Optional.empty();
    } catch (InterruptedException e) {
      throw HadoopShuffle.interrupted(e);
    } finally {
      JobState.forget(folder.toUri());
    }
  }

  private Optional<JobResult> collect(JobAudit audit, Path folder) throws IOException {
    Set<String> broken = audit.brokenChains();
    if (broken.isEmpty()) {
      audit.notices().forEach(environment.feedback()::notice);
      return Optional.of(audit.result());
    }
    if (!uncut.addAll(broken)) {
      throw Problem.failed(
          "Two files of one table are named "
              + Display.list(List.copyOf(broken))
              + ", or one changed while it was read.");
    }
    FileSystems.delete(folder, conf);
    return Optional.empty();
  }

  /**
   * Throws the failure if it is real. Else gives the files in which a wrong guess may have caused
   * it.
   */
  private Set<String> suspects(
      JobRequest request, List<List<InputSlice>> splits, TaskFailure failure) throws IOException {
    RuntimeException known = failure.known();
    if (known == null) {
      throw failure.asJobFailure(request.name);
    }
    InputSlice inputSlice = failure.inputSlice();
    if (known instanceof RowFault fault) {
      if (inputSlice == null || inputSlice.slice().isFirst()) {
        throw fault.asBadData();
      }
      readUpTo(
          requireNonNull(request.inputs.get(inputSlice.input())).scan(),
          inputSlice.slice().file(),
          fault.offset());
      return Set.of(fault.file());
    }
    Set<String> guessed =
        splits.stream()
            .flatMap(List::stream)
            .map(InputSlice::slice)
            .filter(slice -> !slice.isFirst() && slice.file().layout().guessesRowStarts())
            .map(slice -> slice.file().name())
            .collect(Collectors.toSet());
    if (known instanceof TooLargeException || guessed.isEmpty()) {
      throw known;
    }
    return guessed;
  }

  /**
   * Reads a file from its start, where nothing is guessed and lines can be counted, and throws its
   * first fault.
   */
  private void readUpTo(TableScan scan, DataFile file, long offset) throws IOException {
    try (ScanReader reader =
        new ScanReader(
            scan,
            new Slice(file, 0, offset + 1),
            conf,
            environment.rejects().guarding(RejectSink.DISCARD))) {
      for (long batches = 1; reader.next() != null; batches++) {
        if (batches % 100 == 0) {
          environment.requireNotStopped();
          environment
              .feedback()
              .progress(
                  "find the line of a bad row in " + file.name(),
                  reader.consumed() / (offset + 1.0));
        }
      }
    } catch (RowFault fault) {
      throw fault.asBadData();
    }
  }

  /** On one machine the tasks need no Hadoop job around them, unless that is asked for. */
  private static boolean usesThreads(Configuration conf) {
    boolean underHadoopJar =
        System.getProperty("sun.java.command", "").startsWith("org.apache.hadoop.util.RunJar");
    return JobSpec.isEmbedded(conf) && !conf.getBoolean("avrojoin.hadoop.jobs", underHadoopJar);
  }
}
