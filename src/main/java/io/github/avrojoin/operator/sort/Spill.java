package io.github.avrojoin.operator.sort;

import java.io.IOException;
import java.nio.channels.FileChannel;

/**
 * Room for what a task cannot hold.
 *
 * @param budget the heap that one structure may fill before it spills
 * @param progress to be called now and then in long work, or a cluster takes the task for hung
 */
public record Spill(FileSource files, long budget, Runnable progress) {
  /** Gives empty files, which are gone once they are closed. */
  @FunctionalInterface
  public interface FileSource {
    FileChannel newFile() throws IOException;
  }

  /** The same room, for one of several structures that are alive together. */
  public Spill shared(int ways) {
    return new Spill(files, budget / ways, progress);
  }

  /** The size of a page of rows. Many are open at once, so a small budget has small ones. */
  public int pageBytes() {
    return (int) Math.max(1, Math.min(PageWriter.MOST_PAGE_BYTES, budget / 16));
  }
}
