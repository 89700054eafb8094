package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WriteFailure;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.spec.BadDataException;
import io.github.avrojoin.storage.format.RowFault;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.net.URI;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * A task's exception on its way to the driver. Hadoop itself only logs it.
 *
 * @param known one of ours, which another attempt would only meet again
 * @param inputSlice what was being read, if the fault lies there
 * @param unwritten the write that a disk refused, if that is the cause
 */
public record TaskFailure(
    @Nullable RuntimeException known,
    @Nullable InputSlice inputSlice,
    @Nullable WriteFailure unwritten,
    String reason,
    String trace)
    implements Serializable {
  private static final Duration WAIT_TO_BE_KILLED = Duration.ofMinutes(1);

  public static TaskFailure of(Throwable thrown, @Nullable InputSlice inputSlice) {
    // Causes may be of any class, so they travel as text.
    RuntimeException known =
        thrown instanceof RowFault fault
            ? fault
            : thrown instanceof TooLargeException tooLarge
                ? tooLarge
                : thrown instanceof Problem problem && problem.kind() == Problem.Kind.BAD_DATA
                    ? problem.because(null)
                    : thrown instanceof BadDataException bad
                        ? Problem.badData(bad.getMessage())
                        : thrown instanceof MalformedRowException
                            ? Problem.badData("A row cannot be read: " + thrown.getMessage() + ".")
                            : null;
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return new TaskFailure(
        known,
        inputSlice,
        WriteFailure.inTask(thrown).orElse(null),
        reasonFor(thrown),
        trace.toString());
  }

  private static String reasonFor(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return "it ran out of memory, as very long or very wide rows can make it. Give it more"
            + " heap: -Xmx in JAVA_OPTS, or mapreduce.map.memory.mb and"
            + " mapreduce.reduce.memory.mb on a cluster";
      }
      if (cause instanceof StackOverflowError) {
        return "a schema or a value is nested too deeply for its stack. Enlarge that with -Xss16m"
            + " in JAVA_OPTS";
      }
    }
    return FileSystems.reason(thrown);
  }

  /** Tells the driver. */
  void report(TaskAttemptContext context) throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    URI job = JobSpec.folder(conf).toUri();
    if (JobSpec.isEmbedded(conf)) {
      JobState.of(job).fail(this);
      return;
    }
    Path folder = JobState.failureFolder(job);
    Path unfinished = new Path(folder, "_" + context.getTaskAttemptID());
    JavaSerialization.write(this, unfinished, conf);
    FileSystems.of(folder, conf)
        .rename(unfinished, new Path(folder, context.getTaskAttemptID().toString()));
    if (known != null) {
      // Failing would make Hadoop try the same row three more times. The driver kills the job when
      // it sees the file.
      Thread.sleep(WAIT_TO_BE_KILLED.toMillis());
    }
  }

  public Problem asJobFailure(String job) {
    return Problem.failed("The job \"" + job + "\" failed: " + reason + ".")
        .because(new IOException(trace, unwritten));
  }
}
