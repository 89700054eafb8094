package io.github.avrojoin.process;

import io.github.avrojoin.mapreduce.task.Task;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * A file system that holds each task that opens a file, until one named {@code open} is in the
 * working folder, so that a test can act in the middle of a job. It fails the task if there is one
 * named {@code fail} too.
 */
public final class Gate extends RawLocalFileSystem {
  static final String OPTION = " -D fs.gate.impl=" + Gate.class.getName();

  /** The name under which a file is read through the gate. */
  static String before(Path file) {
    return "gate://" + file;
  }

  /** The file that says that a process has reached the gate. */
  static String arrival(long pid) {
    return "arrived-" + pid;
  }

  @Override
  public URI getUri() {
    return URI.create("gate:///");
  }

  @Override
  public FSDataInputStream open(org.apache.hadoop.fs.Path file, int bufferSize) throws IOException {
    if (StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(frame -> frame.getClassName().equals(Task.class.getName())))) {
      hold();
    }
    return super.open(file, bufferSize);
  }

  private static void hold() throws IOException {
    Files.writeString(Path.of(arrival(ProcessHandle.current().pid())), "");
    try {
      while (!Files.exists(Path.of("open"))) {
        Thread.sleep(20);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped at the gate");
    }
    if (Files.exists(Path.of("fail"))) {
      throw new IOException("the disk is on fire");
    }
  }
}
