package io.github.avrojoin.format;

import io.github.avrojoin.fs.FileVersion;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/**
 * A file that has been listed.
 *
 * @param partition the values of the {@code k=v} folders above it; a null value is left out
 */
public record InputFile(
    String name, Path path, FileVersion version, Map<String, String> partition) {
  public DataFile with(FileLayout layout) {
    return new DataFile(name, path.toUri(), version, layout, partition);
  }
}
