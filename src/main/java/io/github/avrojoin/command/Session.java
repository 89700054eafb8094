package io.github.avrojoin.command;

import io.github.avrojoin.command.report.Accounts;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.Kerberos;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.job.TaskSizing;
import io.github.avrojoin.mapreduce.task.RejectPolicy;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.publish.Staging;
import io.github.avrojoin.storage.publish.Target;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.SourceTable;
import io.github.avrojoin.storage.table.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * The resources of one request: its configuration, its hidden folders and its jobs. They are
 * released however it ends, Ctrl-C included.
 */
final class Session implements AutoCloseable, Feedback {
  /** Above the hook that closes Hadoop's file systems, which the clean-up needs. */
  private static final int HOOK_PRIORITY = 50;

  private static final long MOST_SHIPPED_BYTES = 1L << 30;

  /** A column's schema takes about this much heap, over the copies of the driver and its tasks. */
  private static final long COLUMN_BYTES = 12 << 10;

  final JobConf conf;
  final Terms terms;
  final Capacity capacity;
  final Staging staging;
  final Spool spool;
  private final Listener listener;
  private final long start = System.nanoTime();
  private final Set<String> told = new HashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Map<List<Object>, WorkFile> shipped = new HashMap<>();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Runnable hook = this::stop;
  private volatile boolean stopping;
  private volatile boolean runsJobs;

  Session(Configuration callers, Listener listener) {
    this.listener = listener;
    conf = new JobConf(callers);
    Kerberos.logIn(conf);
    terms = Terms.of(conf::get);
    capacity = TaskSizing.capacity(conf);
    staging = new Staging(conf);
    spool = new Spool(staging::local, conf);
    ShutdownHookManager.get().addShutdownHook(hook, HOOK_PRIORITY, 2, TimeUnit.MINUTES);
  }

  @Override
  public void notice(Message message) {
    String text = message.in(terms);
    if (told.add(text)) {
      listener.notice(text);
    }
  }

  @Override
  public void warning(Message message) {
    String text = message.in(terms);
    if (warnings.add(text)) {
      listener.warning(text);
    }
  }

  @Override
  public void progress(String stage, double fraction) {
    listener.progress(stage, fraction);
  }

  void published() {
    try {
      listener.published();
    } catch (RuntimeException e) {
      // An exception would tell the caller that nothing was published.
    }
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  void warnIfEmpty(OpenTable table, Accounts.TableCounts read) {
    List<String> conditions =
        Stream.concat(table.request().where().stream(), table.request().filter().stream()).toList();
    if (read.kept() == 0) {
      warning(
          Display.visible(table.name())
              + " has no rows"
              + (!conditions.isEmpty()
                  ? " where " + Display.visible(String.join(" and ", conditions))
                  : read.filtered() > 0 ? " that the filter keeps" : "")
              + ".");
    }
  }

  /** Refuses at once tables so wide that their schemas alone would fill the heap. */
  void requireHeapFor(List<OpenTable> tables) {
    long columns =
        tables.stream().mapToLong(table -> table.source().schema().getFields().size()).sum();
    long heap = Runtime.getRuntime().maxMemory();
    if (columns * COLUMN_BYTES > heap) {
      throw Problem.invalid(
          Display.count(columns, "column")
              + " need a heap of "
              + Display.size(columns * COLUMN_BYTES)
              + ", and this one has "
              + Display.size(heap)
              + ". Give it more memory with -Xmx in JAVA_OPTS.");
    }
  }

  double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  /**
   * A free path that tasks can write: beside the output if they can reach that, so that publishing
   * is a rename.
   */
  Path workFolder(Optional<Path> output) throws IOException {
    Optional<Path> near =
        output.filter(
            path ->
                !FileSystems.isObjectStore(path)
                    && (capacity.embedded() || !FileSystems.isLocal(path)));
    if (near.isPresent()) {
      return staging.stageFor(near.get());
    }
    if (capacity.embedded()) {
      return FileSystems.fromLocal(staging.local().resolve("work"));
    }
    FileSystem shared = FileSystem.get(conf);
    Path parent =
        shared.exists(shared.getHomeDirectory())
            ? shared.getHomeDirectory()
            : shared.makeQualified(new Path("/tmp"));
    if (FileSystems.isObjectStore(parent)) {
      throw Problem.invalid(
          Message.of(
              "Jobs need a default file system that renames at once, such as HDFS, for their"
                  + " temporary files. {} is none; set one with -D fs.defaultFS=URI.",
              shared.getUri()));
    }
    return staging.beside(new Path(parent, "work"));
  }

  JobRunner runner(Optional<Target> output, RejectPolicy rejects) throws IOException {
    Path folder = workFolder(output.map(Target::path));
    // S3 has a committer of its own, so a folder's rows need not pass through this process.
    Optional<Path> store =
        output.filter(Target::folder).map(Target::path).filter(FileSystems::isS3);
    Path resultFolder = store.isPresent() ? staging.stageFor(store.get()) : folder;
    java.nio.file.Path local = capacity.embedded() ? staging.localForHadoop() : staging.local();
    runsJobs = true;
    return new JobRunner(
        new JobRunner.Environment(
            conf, capacity, folder, resultFolder, local, rejects, this, () -> stopping));
  }

  /** The table with its local files copied to where a cluster's tasks can read them. */
  SourceTable reachable(SourceTable table, JobRunner runner) throws IOException {
    if (capacity.embedded()) {
      return table;
    }
    long localBytes =
        table.files().stream()
            .filter(file -> FileSystems.isLocal(file.path()))
            .mapToLong(DataFile::length)
            .sum();
    if (localBytes > MOST_SHIPPED_BYTES) {
      throw Problem.invalid(
          table.name()
              + " has "
              + Display.size(localBytes)
              + " on this machine, and the limit for sending local files to the cluster is "
              + Display.size(MOST_SHIPPED_BYTES)
              + ". Upload it with hadoop fs -put.");
    }
    List<DataFile> files = new ArrayList<>();
    for (DataFile file : table.files()) {
      files.add(FileSystems.isLocal(file.path()) ? file.copiedTo(ship(file, runner)) : file);
    }
    return table.withFiles(files);
  }

  private WorkFile ship(DataFile file, JobRunner runner) throws IOException {
    List<Object> key = List.of(file.uri(), file.version());
    WorkFile copy = shipped.get(key);
    if (copy == null) {
      try (InputStream in = file.open(conf)) {
        copy = WorkFileStream.copy(in, runner.newPath("shipped"), conf);
      }
      file.requireUnchanged(conf);
      shipped.put(key, copy);
    }
    return copy;
  }

  private void stop() {
    stopping = true;
    try {
      // The run's own thread ends the job. It may instead be stuck on a pipe, so the wait has an
      // end.
      closed.await(!runsJobs ? 0 : capacity.embedded() ? 10 : 60, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    staging.close();
  }

  /** Says that no more jobs will run, so that a shutdown need not wait for one. */
  void endJobs() {
    runsJobs = false;
  }

  @Override
  public void close() {
    // An interrupt would break the calls that clean up.
    boolean interrupted = Thread.interrupted();
    staging.close();
    closed.countDown();
    try {
      ShutdownHookManager.get().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      stopping = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
