package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Shows that a run lives by rewriting a file in each of its work folders on an object store, where
 * there are no locks and a folder has no time of its own.
 */
final class Heartbeat {
  /** After so long a silence, a run no longer keeps others from publishing. */
  static final Duration LONGEST_SILENCE = Duration.ofSeconds(60);

  private static final long SECONDS_BETWEEN = 5;
  private static final String FILE = "alive";

  private final Configuration conf;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          beat -> {
            Thread thread = new Thread(beat, "avrojoin heartbeat");
            thread.setDaemon(true);
            return thread;
          });

  Heartbeat(Configuration conf) {
    this.conf = conf;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It has no result, and stop() ends it.
  void start(Path workFolder) throws IOException {
    FileSystem store = FileSystems.of(workFolder, conf);
    Path file = new Path(workFolder, FILE);
    store.create(file, true).close();
    timer.scheduleWithFixedDelay(
        () -> {
          try {
            store.create(file, true).close();
          } catch (IOException e) {
            // The next beat tries again.
          }
        },
        SECONDS_BETWEEN,
        SECONDS_BETWEEN,
        TimeUnit.SECONDS);
  }

  /** How far another run's last beat lies behind this one's, both by the store's own clock. */
  Optional<Duration> silence(Path theirs, Path own) throws IOException {
    Optional<FileStatus> last = FileSystems.status(new Path(theirs, FILE), conf);
    long now = FileSystems.of(own, conf).getFileStatus(new Path(own, FILE)).getModificationTime();
    return last.map(beat -> Duration.ofMillis(now - beat.getModificationTime()));
  }

  /** Waits for a beat that is under way, which would bring a deleted folder back. */
  void stop() {
    timer.shutdown();
    try {
      timer.awaitTermination(LONGEST_SILENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
