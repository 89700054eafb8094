package io.github.avrojoin.storage.format;

import io.github.avrojoin.spec.Table;
import java.util.Optional;

/** A format that tables can be in. */
public interface ReadableFormat extends FileFormat {
  /** How many of a file's first bytes {@link #recognizes} gets, if it has them. */
  int HEAD_BYTES = 512;

  /**
   * Whether a file is in this format, by its first bytes and then by its name. A format of text is
   * also asked about the first bytes within a compression.
   */
  boolean recognizes(byte[] head, String name);

  /**
   * Reads layouts whose fields have the property {@link Column#FIELD_ID}, where the files have such
   * ids.
   */
  default Optional<SchemaDescriber.LayoutReader> layoutsWithFieldIds() {
    return Optional.empty();
  }

  /** Whether a request asks for a file that it recognizes to be read as delimited text instead. */
  default boolean yieldsToText(Table options, String name) {
    return false;
  }

  /** What describes the files of one table. If each has its schema, use {@link SchemaDescriber}. */
  Describer describer(ReadContext context);
}
