package io.github.avrojoin.spec;

/** The compression of Avro output. */
public enum Codec {
  /** Fast; the default. */
  SNAPPY,
  /** Smaller than snappy, and nearly as fast. */
  ZSTANDARD,
  /** Every Avro reader has it. */
  DEFLATE,
  /** Small and slow. */
  BZIP2,
  /** Smallest and slowest. */
  XZ,
  /** No compression. */
  NULL
}
