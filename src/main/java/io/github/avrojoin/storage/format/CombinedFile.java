package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.IOUtils;

/** The one file, or stream, that a format combines its parts into. */
public interface CombinedFile {
  /** Its end, to be written and left open. */
  OutputStream stream() throws IOException;

  /** Opens a part to read some of it, such as its footer. */
  FSDataInputStream peek(WorkFile part) throws IOException;

  /** Reads a part. Closing the stream frees the part's room on the disk. */
  InputStream consume(WorkFile part) throws IOException;

  /** Starts it with all of a part, which takes only a rename where that can be done. */
  void startWith(WorkFile part) throws IOException;

  /** Combines parts that start with the same bytes, which alone are a file with no rows. */
  default void concatenate(List<WorkFile> parts, byte[] preamble) throws IOException {
    if (parts.isEmpty()) {
      stream().write(preamble);
      return;
    }
    startWith(parts.get(0));
    for (WorkFile part : parts.subList(1, parts.size())) {
      try (InputStream in = consume(part)) {
        in.readNBytes(preamble.length);
        IOUtils.copyBytes(in, stream(), WorkFileStream.COPY_BYTES);
      }
    }
  }
}
