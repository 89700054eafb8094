package io.github.avrojoin.cli;

import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.spec.JobFailedException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.avro.Schema;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/** Loads what every run needs, on another core, while the command line is parsed. */
final class Preparation {
  private final FutureTask<Configuration> work;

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
              return conf;
            });
  }

  void start() {
    Thread thread = new Thread(work, "avrojoin preparation");
    thread.setDaemon(true);
    thread.start();
  }

  /** Hadoop's settings, once all is ready. */
  Configuration await() {
    // Avro starts a library for JSON with its first schema.
    Schema.create(Schema.Type.NULL);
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
