package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.batch.RowCodec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** A format that results can be written in. */
public interface WritableFormat extends FileFormat {
  /** Refuses, before any job starts, a schema or a codec that it cannot write. */
  default void check(WriteSpec spec) {}

  /** Writes one whole file. The writer closes the stream. */
  BatchWriter writer(OutputStream out, WriteSpec spec) throws IOException;

  /** Makes one file of those that tasks wrote, in their order; with none, a file with no rows. */
  void combine(WriteSpec spec, CombinedFile target) throws IOException;

  /** The text between its cells, if it is delimited text. */
  default Optional<String> delimiter() {
    return Optional.empty();
  }

  /** Whether its files hold a schema, and are compressed by {@link WriteSpec#codec}. */
  default boolean hasSchemaAndCodec() {
    return !isText();
  }

  /** Whether it writes {@link WriteSpec#bucket} into its files. */
  default boolean storesBuckets() {
    return false;
  }

  /**
   * How to write a new version of a table, so that it keeps what its files say beyond their Avro
   * schema.
   */
  default WriteSpec following(Original original, WriteSpec spec) {
    return spec;
  }

  /**
   * How much of the input should go into one part of a file. Small parts can wait for their turn in
   * memory.
   */
  default long partBytes() {
    return 8 << 20;
  }

  /**
   * A way to hold rows as its files will have them, so that one which many rows of the result show
   * is written out once. Empty if it has none.
   *
   * @param first the first of the result's neighbouring fields that show such a row
   * @param fields the field of the row that each of them shows
   * @param width the number of the row's fields
   */
  default Optional<RowCodec> writingAhead(
      WriteSpec spec, int first, List<Integer> fields, int width) {
    return Optional.empty();
  }
}
