package io.github.avrojoin.command;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.Kerberos;
import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.job.TaskSizing;
import io.github.avrojoin.mapreduce.task.RejectPolicy;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.storage.database.Databases;
import io.github.avrojoin.storage.lake.Lakes;
import io.github.avrojoin.storage.publish.Staging;
import io.github.avrojoin.storage.publish.Target;
import io.github.avrojoin.storage.table.SourceTable;
import io.github.avrojoin.storage.table.Spool;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * The resources of one request: its configuration, its hidden folders and its jobs. They are
 * released however it ends, Ctrl-C included.
 */
final class Session implements AutoCloseable {
  /** Above the hook that closes Hadoop's file systems, which the clean-up needs. */
  private static final int HOOK_PRIORITY = 50;

  final JobConf conf;
  final Terms terms;
  final Capacity capacity;
  final Staging staging;
  final Spool spool;
  final Databases databases;
  final Remarks remarks;
  final Lakes lakes;
  private final long start = System.nanoTime();

  private final Shipments shipments;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Runnable hook = this::stop;
  private volatile boolean stopping;
  private volatile boolean runsJobs;

  Session(Configuration callers, Listener listener) {

    conf = new JobConf(callers);
    Kerberos.logIn(conf);
    terms = Terms.of(conf::get);
    remarks = new Remarks(listener, terms);
    capacity = TaskSizing.capacity(conf);
    staging = new Staging(conf);
    shipments = new Shipments(conf);
    lakes = new Lakes(conf, remarks);
    spool = new Spool(staging::local, conf);
    databases = new Databases(staging::local, conf);
    ShutdownHookManager.get().addShutdownHook(hook, HOOK_PRIORITY, 2, TimeUnit.MINUTES);
  }

  double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  JobRunner runner(Optional<Target> output, RejectPolicy rejects) throws IOException {
    Path folder = WorkFolder.choose(output.map(Target::path), staging, capacity, conf);
    // S3 has a committer of its own, so a folder's rows need not pass through this process.
    Optional<Path> store =
        output.filter(Target::folder).map(Target::path).filter(FileSystems::isS3);
    Path resultFolder = store.isPresent() ? staging.stageFor(store.get()) : folder;
    java.nio.file.Path local = capacity.embedded() ? staging.localForHadoop() : staging.local();
    runsJobs = true;
    return new JobRunner(
        new JobRunner.Environment(
            conf, capacity, folder, resultFolder, local, rejects, remarks, () -> stopping));
  }

  /** The table with its local files copied to where a cluster's tasks can read them. */
  SourceTable reachable(SourceTable table, JobRunner runner) throws IOException {
    return capacity.embedded() ? table : shipments.ship(table, runner);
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
    databases.close();
    lakes.close();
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
