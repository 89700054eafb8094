package io.github.avrojoin.mapreduce.job;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.mapreduce.task.JobState;
import io.github.avrojoin.mapreduce.task.TableInputFormat;
import io.github.avrojoin.mapreduce.task.TaskFailure;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/**
 * Makes up for what Hadoop's embedded runner lacks: it only logs the failures that lie outside a
 * mapper or reducer, never ends a job whose thread has died, and leaves metrics registered.
 */
final class EmbeddedJob {
  /** All of a job's threads descend from the one that submits it. */
  private static final InheritableThreadLocal<JobState> STATE = new InheritableThreadLocal<>();

  private static final ThreadGroup THREADS =
      new ThreadGroup("avrojoin") {
        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
          JobState state = STATE.get();
          if (state != null) {
            // Set first: with no memory left, the next line may fail too.
            state.markRunnerDead();
            state.fail(TaskFailure.of(thrown, null));
          }
        }
      };

  private EmbeddedJob() {}

  static void submit(Job job, JobState state, List<InputSplit> splits) throws IOException {
    CompletableFuture<Job> submitted = new CompletableFuture<>();
    Runnable submit =
        () -> {
          STATE.set(state);
          try {
            TableInputFormat.submit(job, splits);
            submitted.complete(job);
          } catch (Throwable e) {
            submitted.completeExceptionally(e);
          }
        };
    new Thread(THREADS, submit, "avrojoin submit").start();
    try {
      // Not to be interrupted: the job would start with nobody to end it.
      submitted.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IOException(e.getCause());
    }
  }

  /** The runner and each reducer register metrics under random names, for as long as the JVM. */
  static void removeMetrics() {
    try {
      for (MBeanServer server : MBeanServerFactory.findMBeanServer(null)) {
        server.queryNames(new ObjectName("Hadoop:name=*Metrics-*,*"), null).stream()
            .map(bean -> bean.getKeyProperty("name"))
            .filter(name -> name.matches("(LocalJobRunner|ShuffleClient)Metrics-.*"))
            .forEach(DefaultMetricsSystem.instance()::unregisterSource);
      }
    } catch (MalformedObjectNameException e) {
      throw new IllegalStateException(e);
    }
  }

  static void report(Throwable thrown) {
    requireNonNull(STATE.get()).fail(TaskFailure.of(thrown, null));
  }

  /** Hadoop's buffer of a mapper's output, which tells the driver why it fails. */
  public static final class Collector<K, V> extends MapTask.MapOutputBuffer<K, V> {
    @Override
    public void init(MapOutputCollector.Context context)
        throws IOException, ClassNotFoundException {
      try {
        super.init(context);
      } catch (Throwable e) {
        report(e);
        throw e;
      }
    }

    @Override
    public void flush() throws IOException, ClassNotFoundException, InterruptedException {
      try {
        super.flush();
      } catch (Throwable e) {
        report(e);
        throw e;
      }
    }
  }
}
