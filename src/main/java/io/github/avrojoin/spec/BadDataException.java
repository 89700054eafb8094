package io.github.avrojoin.spec;

import org.jspecify.annotations.Nullable;

/**
 * An input holds something that cannot be read: a bad row, a cut file, or a tie in an as-of join.
 */
public final class BadDataException extends AvroJoinException {
  private static final long serialVersionUID = 1L;

  /** A fault with this message. */
  public BadDataException(String message) {
    super(message, null);
  }

  /** A fault with this message and cause. */
  public BadDataException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
