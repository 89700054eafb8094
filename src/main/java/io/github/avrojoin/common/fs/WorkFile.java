package io.github.avrojoin.common.fs;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A file that the run wrote, as it was when it was closed. It is read only while it still is. */
public record WorkFile(URI uri, FileVersion version) implements Serializable {
  public Path path() {
    return new Path(uri);
  }

  public long length() {
    return version.length();
  }

  /** The same file, after a rename. */
  public WorkFile at(Path renamed) {
    return new WorkFile(
        renamed.toUri(),
        FileSystems.isObjectStore(renamed) ? FileVersion.ofLength(length()) : version);
  }

  public void requireUnchanged(Configuration conf) throws IOException {
    version.require(path(), nameOf(path()), conf);
  }

  /** What messages call a work file. */
  public static String nameOf(Path path) {
    return "the work file " + FileSystems.shown(path);
  }

  /** Opens it. Closing the stream throws if the file has changed meanwhile. */
  public InputStream open(Configuration conf) throws IOException {
    return new FilterInputStream(FileSystems.open(path(), version, nameOf(path()), conf)) {
      @Override
      public void close() throws IOException {
        super.close();
        requireUnchanged(conf);
      }
    };
  }
}
