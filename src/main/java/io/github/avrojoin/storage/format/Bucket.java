package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.problem.Problem;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The place of one file in a bucketed table, as its metadata stores it.
 *
 * @param columns the Avro names of the key's fields
 */
public record Bucket(List<String> columns, int count, int index) implements Serializable {
  /** A merge may hold all the buckets of one table open at once. */
  public static final int MOST = 1024;

  private static final String VERSION = "1";
  private static final String PREFIX = "avrojoin.bucket.";

  public Map<String, String> metadata() {
    return Map.of(
        PREFIX + "version",
        VERSION,
        PREFIX + "columns",
        String.join(",", columns),
        PREFIX + "count",
        String.valueOf(count),
        PREFIX + "index",
        String.valueOf(index));
  }

  /**
   * Null for a file that is no bucket, or one of a later version, which still reads as a plain
   * table.
   */
  public static @Nullable Bucket from(String file, Map<String, String> metadata) {
    if (!VERSION.equals(metadata.get(PREFIX + "version"))) {
      return null;
    }
    int count = number(metadata, "count");
    int index = number(metadata, "index");
    if (index < 0 || index >= count || count > MOST) {
      throw Problem.badData(file + " has corrupt bucket metadata.");
    }
    return new Bucket(
        List.of(metadata.getOrDefault(PREFIX + "columns", "").split(",", -1)), count, index);
  }

  private static int number(Map<String, String> metadata, String name) {
    String text = metadata.getOrDefault(PREFIX + name, "");
    return text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
  }
}
