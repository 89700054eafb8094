package io.github.avrojoin.storage.lake;

/** What a new version of a table keeps of the one before. */
public enum WriteMode {
  /** There is none before. */
  CREATE,
  /** Every file. */
  APPEND,
  /** No file. */
  OVERWRITE,
  /** The files in which no row changes. */
  REVISE
}
