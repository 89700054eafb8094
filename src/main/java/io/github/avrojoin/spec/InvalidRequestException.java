package io.github.avrojoin.spec;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The request is wrong, which was found before any job started. */
public final class InvalidRequestException extends AvroJoinException {
  private static final long serialVersionUID = 1L;

  private final String[] location;

  /** A fault with this message. */
  public InvalidRequestException(String message) {
    this(message, null);
  }

  /** A fault with this message and cause. */
  public InvalidRequestException(String message, @Nullable Throwable cause) {
    this(message, cause, List.of());
  }

  private InvalidRequestException(
      String message, @Nullable Throwable cause, List<String> location) {
    super(message, cause);
    this.location = location.toArray(String[]::new);
  }

  /**
   * The part of the request at fault, as keys of a job file, such as {@code [joins, 0, on]}; empty
   * if unknown.
   */
  public List<String> location() {
    return List.of(location);
  }

  /** The same fault, located below these keys. */
  public InvalidRequestException within(String... keys) {
    return new InvalidRequestException(
        getMessage(), this, Stream.concat(Stream.of(keys), Stream.of(location)).toList());
  }
}
