package io.github.avrojoin.bench.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file or folder that is made on first use and then kept. */
public record Input(Path path, Maker maker) {
  /** Writes the input at the path given. */
  public interface Maker {
    void make(Path target) throws IOException;
  }

  /** Makes the input unless it is there. An interrupted attempt is never mistaken for it. */
  public Path ensure() throws IOException {
    if (!Files.exists(path)) {
      System.err.println("Making " + path);
      Path partial = path.resolveSibling("partial-" + path.getFileName());
      Folders.delete(partial);
      Files.createDirectories(path.getParent());
      maker.make(partial);
      Files.move(partial, path);
    }
    return path;
  }
}
