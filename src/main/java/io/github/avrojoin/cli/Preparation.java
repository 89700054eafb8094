package io.github.avrojoin.cli;

import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.spec.JobFailedException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.avro.SchemaBuilder;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.xerial.snappy.Snappy;

/** Loads what every run needs, on another core, while the command line is parsed. */
final class Preparation {
  private static final long LIBRARY_BYTES = 2 << 20;

  private final FutureTask<Configuration> work;
  private boolean isOver;

  Preparation(boolean verbose, Runnable beforeWork) {
    work =
        new FutureTask<>(
            () -> {
              Logging.configure(verbose);
              beforeWork.run();
              // A job's kind of configuration brings all of Hadoop's defaults, which are then
              // parsed only once.
              Configuration conf = new JobConf();
              conf.setEnum(Terms.PROPERTY, Terms.FLAGS);
              loadFileSystem(conf);
              return conf;
            });
  }

  /**
   * Hadoop's first look at a file starts its cache of file systems and its statistics, and probes
   * the shell.
   */
  private static void loadFileSystem(Configuration conf) throws IOException {
    try (FileSystem local = new RawLocalFileSystem()) {
      local.initialize(URI.create("file:///"), conf);
      local.exists(new Path("/"));
    }
  }

  void start() {
    Thread thread =
        new Thread(
            () -> {
              work.run();
              loadSnappy();
            },
            "avrojoin preparation");
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Most tables need this library, which is unpacked for each run. A failure stays in its future,
   * and a table that needs the library meets it again.
   */
  private synchronized void loadSnappy() {
    // With no room to unpack it, its loader would print a stack trace in runs that never need it.
    File folder = new File(System.getProperty("java.io.tmpdir"));
    if (!isOver
        && folder.isDirectory()
        && folder.canWrite()
        && folder.getUsableSpace() > LIBRARY_BYTES) {
      new FutureTask<>(Snappy::getNativeLibraryVersion).run();
    }
  }

  /** Sees to it that an exit leaves no half-unpacked library behind. */
  synchronized void finish() {
    isOver = true;
  }

  /** Hadoop's settings, once all is ready. */
  Configuration await() {
    // Avro starts a library for JSON with its first schema.
    SchemaBuilder.record("avrojoin.Row").fields().optionalLong("first").endRecord();
    work.run();
    try {
      return work.get();
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new JobFailedException("The run was stopped. Nothing was published.", e);
    }
  }
}
