package io.github.avrojoin.data.row;

/** Bytes are not a row of their schema. */
public final class MalformedRowException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public MalformedRowException(String message) {
    super(message);
  }
}
