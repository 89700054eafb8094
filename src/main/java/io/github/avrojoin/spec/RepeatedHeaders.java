package io.github.avrojoin.spec;

/** What becomes of copies of the header among the rows, as concatenated files have them. */
public enum RepeatedHeaders {
  /** They are passed over. */
  SKIP,
  /** They are rows. */
  KEEP
}
