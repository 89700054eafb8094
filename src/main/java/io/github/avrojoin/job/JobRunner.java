package io.github.avrojoin.job;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.RejectSink;
import io.github.avrojoin.format.RowFault;
import io.github.avrojoin.format.Slice;
import io.github.avrojoin.problem.Feedback;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.table.ScanReader;
import io.github.avrojoin.table.Splitter;
import io.github.avrojoin.table.TableScan;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;

/**
 * Runs the jobs of one run, one after another. A job counts only once its splits are known to
 * chain. Where one guessed its first row wrongly, the job runs again with that file in one piece.
 */
public final class JobRunner {
  /**
   * Where and how jobs run.
   *
   * @param folder where they commit their output; every task can reach it
   * @param localFolder this machine's temporary folder
   */
  public record Setting(
      Configuration conf,
      Capacity capacity,
      Path folder,
      java.nio.file.Path localFolder,
      RejectPolicy rejects,
      Feedback feedback,
      BooleanSupplier stopping) {}

  private final Setting setting;
  private final Configuration conf;
  private final Set<String> uncut = new HashSet<>();
  private final List<Report.Stage> stages = new ArrayList<>();
  private int files;

  public JobRunner(Setting setting) {
    this.setting = setting;
    conf = setting.conf();
  }

  public Capacity capacity() {
    return setting.capacity();
  }

  public Configuration conf() {
    return conf;
  }

  /** A free path that tasks can read. */
  public Path newPath(String kind) {
    return new Path(setting.folder(), kind + "-" + files++);
  }

  /** The time of each job so far. */
  public List<Report.Stage> stages() {
    return List.copyOf(stages);
  }

  public Yield run(JobRequest request) throws IOException {
    long start = System.nanoTime();
    try {
      Optional<Yield> yielded = attempt(request);
      while (yielded.isEmpty()) {
        yielded = attempt(request);
      }
      return yielded.get();
    } finally {
      stages.add(new Report.Stage(request.name, (System.nanoTime() - start) / 1e9));
    }
  }

  /** Empty if more files have been found that must not be cut. */
  private Optional<Yield> attempt(JobRequest request) throws IOException {
    requireNotStopped();
    Path folder = newPath("job");
    Map<InputId, TableScan> scans = new HashMap<>();
    request.inputs.forEach((input, table) -> scans.put(input, table.scan()));
    JobSpec spec =
        new JobSpec(
            request.work,
            folder.toUri(),
            scans,
            request.sink,
            request.sideFiles,
            setting.rejects(),
            capacity().taskBudget(),
            capacity().embedded() ? setting.localFolder().toString() : null);
    List<List<Piece>> splits = split(request);
    try (HeapLease lease = new HeapLease(request, capacity())) {
      lease.await(
          () -> {
            requireNotStopped();
            setting.feedback().progress("wait for another run's job to free the heap", 0);
          });
      try (Job job = Submission.submit(request, spec, splits, capacity(), conf)) {
        lease.holdFor(job);
        Watch watch = new Watch(job, spec, conf);
        String tracking = "Tracking " + request.name + " at " + job.getTrackingURL();
        boolean succeeded =
            watch.await(
                done -> {
                  if (!spec.embedded()) {
                    setting.feedback().notice(tracking);
                  }
                  setting.feedback().progress(request.name, done);
                },
                setting.stopping());
        requireNotStopped();
        if (succeeded) {
          return collect(new JobAudit(request, splits, folder, conf), folder);
        }
        TaskFailure failure = watch.failure().orElse(null);
        if (failure == null) {
          throw unexplained(request, job);
        }
        uncut.addAll(suspects(request, splits, failure));
        Disk.delete(folder, conf);
        return Optional.empty();
      }
    } catch (InterruptedException e) {
      throw Shuffle.interrupted(e);
    } finally {
      JobState.forget(spec.folder());
      if (spec.embedded()) {
        EmbeddedJob.removeMetrics();
      }
    }
  }

  private void requireNotStopped() {
    if (setting.stopping().getAsBoolean() || Thread.currentThread().isInterrupted()) {
      throw Problem.failed("The run was stopped. Nothing was published.");
    }
  }

  private List<List<Piece>> split(JobRequest request) {
    long bytes = Sizing.splitBytes(request, capacity(), conf);
    if (request.groups != null) {
      return Splitter.pack(request.groups, piece -> piece.slice().length(), bytes);
    }
    List<List<Piece>> splits = new ArrayList<>();
    request.inputs.forEach(
        (input, table) ->
            Splitter.split(table.files(), bytes, uncut)
                .forEach(
                    slices ->
                        splits.add(
                            slices.stream().map(slice -> new Piece(input, slice)).toList())));
    // Reducers may have work to do even with no input, and Hadoop wants a mapper.
    return splits.isEmpty() ? List.of(List.of()) : splits;
  }

  private Optional<Yield> collect(JobAudit audit, Path folder) throws IOException {
    Set<String> broken = audit.brokenChains();
    if (broken.isEmpty()) {
      audit.warnings().forEach(setting.feedback()::warning);
      return Optional.of(audit.yielded());
    }
    if (!uncut.addAll(broken)) {
      throw Problem.failed(
          "Two files of one table are named "
              + Words.list(List.copyOf(broken))
              + ", or one changed while it was read.");
    }
    Disk.delete(folder, conf);
    return Optional.empty();
  }

  /**
   * Throws the failure if it is real. Else gives the files in which a wrong guess may have caused
   * it.
   */
  private Set<String> suspects(JobRequest request, List<List<Piece>> splits, TaskFailure failure)
      throws IOException {
    RuntimeException known = failure.known();
    if (known == null) {
      throw failure.asJobFailure(request.name);
    }
    Piece piece = failure.piece();
    if (known instanceof RowFault fault) {
      if (piece == null || piece.slice().isFirst()) {
        throw fault.asBadData();
      }
      readUpTo(
          requireNonNull(request.inputs.get(piece.input())).scan(),
          piece.slice().file(),
          fault.offset());
      return Set.of(fault.file());
    }
    Set<String> guessed =
        splits.stream()
            .flatMap(List::stream)
            .map(Piece::slice)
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
            setting.rejects().guarding(RejectSink.DISCARD))) {
      for (long rows = 1; reader.next() != null; rows++) {
        if (rows % 100_000 == 0) {
          requireNotStopped();
          setting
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

  private Problem unexplained(JobRequest request, Job job)
      throws IOException, InterruptedException {
    String told =
        capacity().embedded()
            ? "Hadoop could not use its own work files. Something removed them, or a disk is full ("
                + setting.localFolder().getParent()
                + " has "
                + Words.size(setting.localFolder().toFile().getUsableSpace())
                + " free)"
            : job.getJobState()
                + " "
                + Objects.requireNonNullElse(job.getStatus().getFailureInfo(), "")
                    .lines()
                    .findFirst()
                    .orElse("");
    return Problem.failed(
        Message.of(
            "The job to {} failed: {}.\n{}",
            request.name,
            told.strip(),
            capacity().embedded()
                ? Message.of(
                    "--verbose shows Hadoop's log; -D avrojoin.tmp.dir=PATH moves the temporary"
                        + " files.")
                : "Its logs are at " + job.getTrackingURL()));
  }
}
