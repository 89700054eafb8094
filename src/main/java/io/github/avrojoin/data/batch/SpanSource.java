package io.github.avrojoin.data.batch;

/**
 * Rows whose fields still lie in the bytes that they came in, such as Avro's encoding, lines of
 * text or Parquet's pages.
 */
public interface SpanSource {
  int size();

  /** Decodes one field of all its rows, at most once for a batch. */
  Vector field(int field);

  /** The size of its largest row. */
  int longestRow();

  /** The size of all its rows. */
  long bytes();
}
