package io.github.avrojoin.value;

/** Text does not fit its type. The message completes a sentence that starts with the text. */
public final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadValueException(String predicate) {
    // Inference and rejects meet millions of these, and a stack trace is most of their cost.
    super(predicate, null, false, false);
  }
}
