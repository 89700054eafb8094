package io.github.avrojoin.format;

/** A format that tables can be in. */
public interface ReadableFormat extends FileFormat {
  /** How many of a file's first bytes {@link #recognizes} gets, if it has them. */
  int HEAD_BYTES = 16;

  /** Whether a file is in this format, by its first bytes and then by its name. */
  boolean recognizes(byte[] head, String name);

  /** What describes the files of one table. If each has its schema, use {@link SchemaDescriber}. */
  Describer describer(ReadContext context);
}
