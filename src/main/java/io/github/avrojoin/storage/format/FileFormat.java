package io.github.avrojoin.storage.format;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/**
 * A format of files, which is {@link ReadableFormat}, {@link WritableFormat} or both. {@link
 * Formats} makes each at every start, so a format loads its library only once it is used.
 */
public interface FileFormat {
  /** In lower case. For a format that is written, it is also the extension of its files. */
  String name();

  /** What messages call it. */
  default String displayName() {
    return name();
  }

  /** Whether its files are lines of text, which have no schema and no codec of their own. */
  default boolean isText() {
    return false;
  }

  /** Whether it heeds this option of reading, of those that only some formats have. */
  default boolean takes(String option) {
    return false;
  }

  /** Whether its files give numbers no width, so that a column can take wider ones than it has. */
  default boolean holdsAnyNumber() {
    return false;
  }

  /**
   * The users' own metadata that a new version of these files must keep. Empty if they differ in
   * it.
   */
  default Optional<Map<String, String>> sharedMetadata(List<DataFile> files, Configuration conf)
      throws IOException {
    return Optional.of(Map.of());
  }

  /**
   * The files of a table, read in types that take new values too, if it {@link #holdsAnyNumber}.
   *
   * @param incoming the types of the new values, by column
   */
  default List<DataFile> widened(List<DataFile> files, Map<String, Schema> incoming) {
    return files;
  }
}
