package io.github.avrojoin.storage.format;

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
}
