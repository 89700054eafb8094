package io.github.avrojoin.match;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Room for what a task cannot hold.
 *
 * @param folder on local disk; it is deleted with the task
 * @param budget the heap that one structure may fill before it spills
 */
public record Spill(Supplier<Path> folder, long budget) {
  /** The same room, for one of several structures that are alive together. */
  public Spill shared(int ways) {
    return new Spill(folder, budget / ways);
  }

  Path newFile() throws IOException {
    return Files.createTempFile(folder.get(), "spill", "");
  }
}
