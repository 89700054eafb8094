package io.github.avrojoin.spec;

import org.jspecify.annotations.Nullable;

/** A job failed or was stopped for a reason other than its data, such as a full disk. */
public final class JobFailedException extends AvroJoinException {
  private static final long serialVersionUID = 1L;

  /** A failure with this message. */
  public JobFailedException(String message) {
    super(message, null);
  }

  /** A failure with this message and cause. */
  public JobFailedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
