package io.github.avrojoin.format;

import io.github.avrojoin.spec.Table;

/** A format that tables can be in. */
public interface ReadableFormat extends FileFormat {
  /** How many of a file's first bytes {@link #recognizes} gets, if it has them. */
  int HEAD_BYTES = 512;

  /**
   * Whether a file is in this format, by its first bytes and then by its name. A format of text is
   * also asked about the first bytes within a compression.
   */
  boolean recognizes(byte[] head, String name);

  /** Whether it heeds this option, of those that only some formats have. */
  default boolean takes(String option) {
    return false;
  }

  /** Whether a request asks for a file that it recognizes to be read as delimited text instead. */
  default boolean yieldsToText(Table options, String name) {
    return false;
  }

  /** What describes the files of one table. If each has its schema, use {@link SchemaDescriber}. */
  Describer describer(ReadContext context);
}
