package io.github.avrojoin.spec;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A run did not succeed. The message names the cause and the way out, and nothing was published.
 */
public abstract class AvroJoinException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  AvroJoinException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
