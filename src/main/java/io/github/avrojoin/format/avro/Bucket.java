package io.github.avrojoin.format.avro;

import io.github.avrojoin.spec.BadDataException;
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
  private static final String VERSION = "1";
  private static final String PREFIX = "avrojoin.bucket.";

  Map<String, String> metadata() {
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
  static @Nullable Bucket from(String file, Map<String, String> metadata) {
    if (!VERSION.equals(metadata.get(PREFIX + "version"))) {
      return null;
    }
    try {
      return new Bucket(
          List.of(metadata.getOrDefault(PREFIX + "columns", "").split(",", -1)),
          Integer.parseInt(metadata.getOrDefault(PREFIX + "count", "")),
          Integer.parseInt(metadata.getOrDefault(PREFIX + "index", "")));
    } catch (NumberFormatException e) {
      throw new BadDataException(file + " has corrupt bucket metadata.", e);
    }
  }
}
