package io.github.avrojoin.mapreduce.task;

import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the tasks of one job share within a JVM. Embedded, the driver is in that JVM too, and needs
 * no disk to hear of a failure.
 */
public final class JobState {
  private static final Map<URI, JobState> BY_FOLDER = new ConcurrentHashMap<>();

  private final AtomicReference<@Nullable TaskFailure> failure = new AtomicReference<>();
  private volatile boolean stopped;

  /** Whether the embedded runner's own thread has died, so that the job will never end. */
  private volatile boolean runnerDied;

  private final Map<String, Object> shared = new HashMap<>();

  public static JobState of(URI folder) {
    return BY_FOLDER.computeIfAbsent(folder, absent -> new JobState());
  }

  public static void forget(URI folder) {
    BY_FOLDER.remove(folder);
  }

  /**
   * Where tasks on a cluster leave their failures. It is not committed, so the driver sees it at
   * once.
   */
  public static Path failureFolder(URI folder) {
    return new Path(folder).suffix("-failures");
  }

  /** Keeps the first failure of an embedded job, and ends its other tasks. */
  public void fail(TaskFailure first) {
    failure.compareAndSet(null, first);
    stopped = true;
  }

  public Optional<TaskFailure> failure() {
    return Optional.ofNullable(failure.get());
  }

  public void stop() {
    stopped = true;
  }

  public boolean isStopped() {
    return stopped;
  }

  public void requireNotStopped() {
    if (stopped) {
      throw new CancellationException("the job was stopped");
    }
  }

  public void markRunnerDead() {
    runnerDied = true;
  }

  public boolean isRunnerDead() {
    return runnerDied;
  }

  synchronized <T> T shared(String name, Class<T> type, Task.Loader<T> loader) throws IOException {
    Object value = shared.get(name);
    if (value == null) {
      value = loader.load();
      shared.put(name, value);
    }
    return type.cast(value);
  }
}
