package io.github.avrojoin.process;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;

/**
 * Holds each map task until a file named {@code open} is in the working folder, so that a test can
 * act in the middle of a job. It fails the task if there is one named {@code fail} too.
 */
public final class Gate<K, V> extends MapTask.MapOutputBuffer<K, V> {
  /** The file that says that a process has reached the gate. */
  static String arrival(long pid) {
    return "arrived-" + pid;
  }

  @Override
  public void init(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    super.init(context);
    Files.writeString(Path.of(arrival(ProcessHandle.current().pid())), "");
    try {
      while (!Files.exists(Path.of("open"))) {
        Thread.sleep(20);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped at the gate");
    }
  }

  @Override
  public synchronized void collect(K key, V value, int partition) throws IOException {
    if (Files.exists(Path.of("fail"))) {
      throw new IOException("the disk is on fire");
    }
    super.collect(key, value, partition);
  }
}
