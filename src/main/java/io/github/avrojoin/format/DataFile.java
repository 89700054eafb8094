package io.github.avrojoin.format;

import java.io.Serializable;
import java.net.URI;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * One file of a table.
 *
 * @param name its path as the user would type it
 * @param partition the values of the {@code k=v} folders above it; a null value is left out
 */
public record DataFile(
    String name, URI uri, long length, Layout layout, Map<String, String> partition)
    implements Serializable {
  public Path path() {
    return new Path(uri);
  }

  public Slice whole() {
    return new Slice(this, 0, length);
  }

  public DataFile copiedTo(Path copy) {
    return new DataFile(name, copy.toUri(), length, layout, partition);
  }
}
