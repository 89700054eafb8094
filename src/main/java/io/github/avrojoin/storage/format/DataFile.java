package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.FileVersion;
import io.github.avrojoin.common.fs.WorkFile;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * One file of a table.
 *
 * @param name its path as the user would type it
 * @param version what it was when the table was listed
 * @param partition the values of the {@code k=v} folders above it; a null value is left out
 */
public record DataFile(
    String name, URI uri, FileVersion version, FileLayout layout, Map<String, String> partition)
    implements Serializable {
  public Path path() {
    return new Path(uri);
  }

  public long length() {
    return version.length();
  }

  public Slice whole() {
    return new Slice(this, 0, length());
  }

  public DataFile with(FileLayout other) {
    return new DataFile(name, uri, version, other, partition);
  }

  /** The same file, all of whose rows have this text in a column that it does not hold. */
  public DataFile withConstant(String column, String value) {
    Map<String, String> values = new HashMap<>(partition);
    values.put(column, value);
    return new DataFile(name, uri, version, layout, values);
  }

  public DataFile copiedTo(WorkFile copy) {
    return new DataFile(name, copy.uri(), copy.version(), layout, partition);
  }

  public FSDataInputStream open(Configuration conf) throws IOException {
    return FileSystems.open(path(), version, name, conf);
  }

  public void requireUnchanged(Configuration conf) throws IOException {
    version.require(path(), name, conf);
  }
}
