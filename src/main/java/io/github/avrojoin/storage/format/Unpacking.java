package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.fs.FileSystems;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.apache.hadoop.fs.FSDataInputStream;

/** How the text that a file holds is got out of it. */
public interface Unpacking extends Serializable {
  /** What messages call the file's data, such as "gzip". */
  String label();

  /** The text from its start. Closing it may close the file. */
  InputStream open(FSDataInputStream stored, long length) throws IOException;

  /** Why a read failed, as a reason to follow the file's name. */
  default String explain(IOException failure) {
    return explain(label(), failure);
  }

  /** The same, for data that messages call by this label. */
  static String explain(String label, IOException failure) {
    return failure instanceof ZipArchive.RefusedException
        ? failure.getMessage() + "."
        : "the " + label + " data is truncated or corrupt (" + FileSystems.reason(failure) + ").";
  }
}
