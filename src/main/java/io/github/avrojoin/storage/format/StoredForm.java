package io.github.avrojoin.storage.format;

import io.github.avrojoin.spec.Codec;
import java.io.Serializable;
import java.util.Map;

/**
 * How to write a file again as it is stored.
 *
 * @param formatName that of the {@link WritableFormat} nearest to it; empty if there is none
 * @param obstacle why it cannot be written so; empty if it can
 */
public record StoredForm(
    String formatName, Codec codec, TextStyle style, boolean gzip, String obstacle)
    implements Serializable {
  public static final StoredForm UNWRITABLE =
      text("", TextStyle.PLAIN, Compression.NONE, "avrojoin cannot write its format back");

  /** {@code codec} is its name in the format, and {@code known} those that can be written. */
  public static StoredForm binary(String formatName, String codec, Map<String, Codec> known) {
    return new StoredForm(
        formatName,
        known.getOrDefault(codec, Codec.SNAPPY),
        TextStyle.PLAIN,
        false,
        known.containsKey(codec) ? "" : "avrojoin does not write its codec, " + codec);
  }

  public static StoredForm text(
      String formatName, TextStyle style, Compression compression, String obstacle) {
    boolean writable = compression == Compression.NONE || compression == Compression.GZIP;
    return new StoredForm(
        formatName,
        Codec.SNAPPY,
        style,
        compression == Compression.GZIP,
        writable ? obstacle : "avrojoin does not write its compression, " + compression.label());
  }

  public StoredForm refused(String reason) {
    return new StoredForm(formatName, codec, style, gzip, obstacle.isEmpty() ? reason : obstacle);
  }
}
