package io.github.avrojoin.table;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.spec.JobFailedException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Keeps streams and pipes, which can be read only once, in temporary files. */
public final class Spool {
  private final Supplier<Path> folder;
  private final Map<Object, Path> copies = new HashMap<>();

  public Spool(Supplier<Path> folder) {
    this.folder = folder;
  }

  Path of(InputStream stream) throws IOException {
    return copies.containsKey(stream) ? copies.get(stream) : copy(stream, stream);
  }

  Path ofPipe(Path pipe) throws IOException {
    if (copies.containsKey(pipe)) {
      return copies.get(pipe);
    }
    try (InputStream stream = new FileInputStream(pipe.toFile())) {
      return copy(pipe, stream);
    }
  }

  private Path copy(Object source, InputStream stream) {
    Path copy = folder.get().resolve("spool-" + copies.size());
    try {
      Files.copy(stream, copy);
    } catch (IOException e) {
      throw new JobFailedException("Cannot keep piped input in " + copy + ": " + Disk.reason(e), e);
    }
    copies.put(source, copy);
    return copy;
  }
}
