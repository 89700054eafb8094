package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * A whole file that a task wrote, on its way into a larger one. It lies in a work file or in
 * memory.
 */
public interface FilePart {
  long length();

  /** Opens it to read some of it, such as its footer. */
  FSDataInputStream open() throws IOException;

  /** Writes a range of it. */
  void copyTo(OutputStream out, long from, long to) throws IOException;

  /** The work file, if it is one. */
  default Optional<WorkFile> file() {
    return Optional.empty();
  }

  /** Frees its room, once it has been used. */
  void discard() throws IOException;

  static FilePart of(WorkFile file, Configuration conf) {
    return new FilePart() {
      @Override
      public long length() {
        return file.length();
      }

      @Override
      public FSDataInputStream open() throws IOException {
        return FileSystems.open(file.path(), file.version(), WorkFile.nameOf(file.path()), conf);
      }

      @Override
      public void copyTo(OutputStream out, long from, long to) throws IOException {
        try (FSDataInputStream in = open()) {
          in.seek(from);
          IOUtils.copyLarge(in, out, 0, to - from, new byte[WorkFileStream.COPY_BYTES]);
        }
      }

      @Override
      public Optional<WorkFile> file() {
        return Optional.of(file);
      }

      @Override
      public void discard() throws IOException {
        file.requireUnchanged(conf);
        FileSystems.delete(file.path(), conf);
      }
    };
  }
}
