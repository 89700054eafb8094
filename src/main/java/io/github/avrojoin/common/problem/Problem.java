package io.github.avrojoin.common.problem;

import io.github.avrojoin.spec.AvroJoinException;
import io.github.avrojoin.spec.BadDataException;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.JobFailedException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a run cannot go on: what is wrong, where in the request, and which option mends it. It
 * becomes one of the API's exceptions as it leaves the engine.
 */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whose fault it is. */
  public enum Kind {
    INVALID_REQUEST,
    BAD_DATA,
    JOB_FAILED
  }

  private final Kind kind;
  private final Message message;
  private final String[] location;

  private Problem(Kind kind, Message message, @Nullable Throwable cause, String... location) {
    super(message.toString(), cause);
    this.kind = kind;
    this.message = message;
    this.location = location;
  }

  public static Problem invalid(Message message) {
    return new Problem(Kind.INVALID_REQUEST, message, null);
  }

  public static Problem invalid(String text) {
    return invalid(Message.plain(text));
  }

  public static Problem badData(Message message) {
    return new Problem(Kind.BAD_DATA, message, null);
  }

  public static Problem badData(String text) {
    return badData(Message.plain(text));
  }

  public static Problem failed(Message message) {
    return new Problem(Kind.JOB_FAILED, message, null);
  }

  public static Problem failed(String text) {
    return failed(Message.plain(text));
  }

  /** The same problem, with what led to it for a stack trace; or with nothing, to be serialized. */
  public Problem because(@Nullable Throwable cause) {
    return new Problem(kind, message, cause, location);
  }

  /** The same problem, located below these keys of a job file. */
  public Problem within(String... keys) {
    return new Problem(
        kind,
        message,
        this,
        Stream.concat(Stream.of(keys), Stream.of(location)).toArray(String[]::new));
  }

  public Kind kind() {
    return kind;
  }

  public AvroJoinException in(Terms terms) {
    String text = message.in(terms);
    return switch (kind) {
      case INVALID_REQUEST -> new InvalidRequestException(text, this).within(location);
      case BAD_DATA -> new BadDataException(text, this);
      case JOB_FAILED -> new JobFailedException(text, this);
    };
  }

  public Message message() {
    return message;
  }
}
