package io.github.avrojoin.storage.output;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.storage.format.FilePart;
import io.github.avrojoin.storage.publish.PartSource;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Takes the parts of one file from the tasks of this process in whatever order they end, and gives
 * them out in the order of the rows. They wait in memory as far as its budget goes, so that the
 * output is written to disk only once.
 */
public final class PartQueue implements PartSource {
  /** Small enough to stay in a processor's cache on its way out. */
  static final int CHUNK_BYTES = 256 << 10;

  private final Iterator<String> order;
  private final Path folder;
  private final Configuration conf;
  private final Runnable whileWaiting;
  private final Map<String, Ended> ended = new HashMap<>();
  private final Deque<byte[]> freeChunks = new ArrayDeque<>();
  private long chunksLeft;
  private long rowsGiven;

  private record Ended(@Nullable FilePart part, long rows) {}

  /**
   * A queue for parts of these names, in this order.
   *
   * @param folder for the parts that do not fit the budget
   * @param whileWaiting may throw to give up
   */
  public PartQueue(
      List<String> names, long budget, Path folder, Configuration conf, Runnable whileWaiting) {
    order = names.iterator();
    this.folder = folder;
    this.conf = conf;
    this.whileWaiting = whileWaiting;
    chunksLeft = budget / CHUNK_BYTES;
  }

  HeldPart open(String name) {
    return new HeldPart(this, FileSystems.child(folder, "part-" + name), conf);
  }

  /** Says that a part is whole. It is null if it has no rows. */
  synchronized void end(String name, @Nullable FilePart part, long rows) {
    ended.put(name, new Ended(part, rows));
    notifyAll();
  }

  /** Room for a part's next bytes; null if the budget is used up. */
  synchronized byte @Nullable [] takeChunk() {
    return !freeChunks.isEmpty()
        ? freeChunks.pop()
        : chunksLeft-- > 0 ? new byte[CHUNK_BYTES] : null;
  }

  synchronized void free(List<byte[]> chunks) {
    chunks.forEach(freeChunks::push);
  }

  @Override
  public @Nullable FilePart next() throws IOException {
    while (order.hasNext()) {
      String name = order.next();
      Ended next;
      do {
        whileWaiting.run();
        next = await(name);
      } while (next == null);
      rowsGiven += next.rows();
      if (next.part() != null) {
        return next.part();
      }
    }
    return null;
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  private synchronized @Nullable Ended await(String name) throws IOException {
    try {
      if (!ended.containsKey(name)) {
        wait(20);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the run was stopped");
    }
    return ended.remove(name);
  }

  /** The rows of the parts that it has given out. */
  public long rowsGiven() {
    return rowsGiven;
  }
}
