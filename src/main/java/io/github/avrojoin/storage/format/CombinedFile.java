package io.github.avrojoin.storage.format;

import java.io.IOException;
import java.io.OutputStream;

/** The one file, or stream, that a format makes of some parts. */
public interface CombinedFile {
  /** Whether another part follows. It waits until that is known. */
  boolean hasNext() throws IOException;

  /** The next part, in the order of the rows. It is valid until the next call. */
  FilePart next() throws IOException;

  /** Its end, to be written and left open. */
  OutputStream stream() throws IOException;

  /** Starts it with all of the current part, which takes only a rename where that can be done. */
  void startWith(FilePart part) throws IOException;

  /** Combines parts that start with the same bytes, which alone are a file with no rows. */
  default void concatenate(byte[] preamble) throws IOException {
    if (hasNext()) {
      startWith(next());
    } else {
      stream().write(preamble);
    }
    while (hasNext()) {
      FilePart part = next();
      part.copyTo(stream(), preamble.length, part.length());
    }
  }
}
