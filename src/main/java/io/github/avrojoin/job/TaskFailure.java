package io.github.avrojoin.job;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.RowFault;
import io.github.avrojoin.row.MalformedRowException;
import io.github.avrojoin.spec.BadDataException;
import io.github.avrojoin.spec.JobFailedException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/**
 * A task's exception on its way to the driver. Hadoop itself only logs it.
 *
 * @param known one of ours, which another attempt would only meet again
 * @param piece what was being read, if the fault lies there
 */
record TaskFailure(
    @Nullable RuntimeException known, @Nullable Piece piece, String reason, String trace)
    implements Serializable {
  static TaskFailure of(Throwable thrown, @Nullable Piece piece) {
    // Causes may be of any class, so they travel as text.
    RuntimeException known =
        thrown instanceof RowFault fault
            ? fault
            : thrown instanceof TooLargeException tooLarge
                ? tooLarge
                : thrown instanceof BadDataException bad
                    ? new BadDataException(bad.getMessage())
                    : thrown instanceof MalformedRowException
                        ? new BadDataException("A row cannot be read: " + thrown.getMessage() + ".")
                        : null;
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    String advice =
        thrown instanceof OutOfMemoryError
            ? ". Give it more heap: -Xmx in JAVA_OPTS, or mapreduce.map.memory.mb and"
                + " mapreduce.reduce.memory.mb on a cluster"
            : "";
    return new TaskFailure(known, piece, Disk.reason(thrown) + advice, trace.toString());
  }

  JobFailedException asJobFailure(String job) {
    return new JobFailedException(
        "A task failed to " + job + ": " + reason + ".", new IOException(trace));
  }
}
