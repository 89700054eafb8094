package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Problem;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Keeps streams and pipes, which can be read only once, in temporary files. */
public final class Spool {
  private final Supplier<java.nio.file.Path> folder;
  private final Configuration conf;
  private final Map<Object, WorkFile> copies = new HashMap<>();

  public Spool(Supplier<java.nio.file.Path> folder, Configuration conf) {
    this.folder = folder;
    this.conf = conf;
  }

  WorkFile of(InputStream stream) {
    WorkFile copy = copies.get(stream);
    return copy != null ? copy : copy(stream, stream);
  }

  WorkFile ofPipe(java.nio.file.Path pipe) throws IOException {
    WorkFile copy = copies.get(pipe);
    if (copy != null) {
      return copy;
    }
    try (InputStream stream = new FileInputStream(pipe.toFile())) {
      return copy(pipe, stream);
    }
  }

  private WorkFile copy(Object source, InputStream stream) {
    Path path = FileSystems.fromLocal(folder.get().resolve("spool-" + copies.size()));
    try {
      WorkFile copy = WorkFileStream.copy(stream, path, conf);
      copies.put(source, copy);
      return copy;
    } catch (IOException e) {
      throw Problem.failed(
              "Cannot keep piped input in "
                  + FileSystems.shown(path)
                  + ": "
                  + FileSystems.reason(e))
          .because(e);
    }
  }
}
