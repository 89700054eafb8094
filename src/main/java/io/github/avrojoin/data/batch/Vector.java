package io.github.avrojoin.data.batch;

import org.jspecify.annotations.Nullable;

/**
 * The values of one column of a {@link Batch}. Whoever gave it fills it again for the next batch.
 */
public sealed interface Vector permits Flat, Dictionary, Constant, Span {
  int size();

  /** Its values one by one, to be read and not changed. */
  Flat flat();

  /**
   * Itself or, for a span, what that decodes to. Ask this before looking for a dictionary or a
   * constant.
   */
  default Vector decoded() {
    return this;
  }

  /**
   * The values of some of its rows.
   *
   * @param reuse what this call gave for an earlier batch, so that its arrays serve again
   */
  Vector select(Selection rows, @Nullable Vector reuse);
}
