package io.github.avrojoin.storage.format;

import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.spec.Lines;
import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How the files of one output are written.
 *
 * @param formatName that of a {@link WritableFormat}
 * @param lines the user's own text format, if any
 * @param sync a marker that all the files share
 * @param bucket the place of this one file in a bucketed table
 * @param memory the heap that its writer may fill
 */
public record WriteSpec(
    Schema schema,
    String formatName,
    Codec codec,
    TextStyle style,
    boolean gzip,
    @Nullable Lines<?> lines,
    UUID sync,
    @Nullable Bucket bucket,
    long memory,
    Map<String, String> avroMetadata,
    @Nullable Serializable template)
    implements Serializable {

  public WriteSpec(
      Schema schema,
      WritableFormat format,
      Codec codec,
      TextStyle style,
      boolean gzip,
      @Nullable Lines<?> lines) {
    // A marker only has to be unlikely in the data. A secure random source would be slow to start.
    this(
        schema,
        format.name(),
        codec,
        style,
        gzip,
        lines,
        new UUID(ThreadLocalRandom.current().nextLong(), ThreadLocalRandom.current().nextLong()),
        null,
        0,
        Map.of(),
        null);
  }

  /** For the files that one job hands to the next. */
  public static WriteSpec internal(Schema schema) {
    return new WriteSpec(
        schema, Formats.writable("avro"), Codec.SNAPPY, TextStyle.PLAIN, false, null);
  }

  public WriteSpec as(Bucket place) {
    return new WriteSpec(
        schema, formatName, codec, style, gzip, lines, sync, place, memory, avroMetadata, template);
  }

  public WriteSpec within(long bytes) {
    return new WriteSpec(
        schema, formatName, codec, style, gzip, lines, sync, bucket, bytes, avroMetadata, template);
  }

  /** With the metadata of the Avro files that these replace. */
  public WriteSpec keeping(Map<String, String> metadata) {
    return new WriteSpec(
        schema, formatName, codec, style, gzip, lines, sync, bucket, memory, metadata, template);
  }

  public WritableFormat format() {
    return Formats.writable(formatName);
  }

  public String extension() {
    return (lines == null ? "." + formatName : "") + (gzip ? ".gz" : "");
  }

  /**
   * With what {@link WritableFormat#following} keeps of an older version, in the format's own
   * terms.
   */
  public WriteSpec withTemplate(Serializable kept) {
    return new WriteSpec(
        schema, formatName, codec, style, gzip, lines, sync, bucket, memory, avroMetadata, kept);
  }
}
