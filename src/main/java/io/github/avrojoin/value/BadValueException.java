package io.github.avrojoin.value;

import io.github.avrojoin.problem.Message;

/** Text does not fit its type. */
public final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Message predicate;

  BadValueException(String predicate) {
    this(Message.plain(predicate));
  }

  public BadValueException(Message predicate) {
    // Inference and rejects meet millions of these, and a stack trace is most of their cost.
    super(null, null, false, false);
    this.predicate = predicate;
  }

  /** What completes a sentence that starts with the text. */
  public Message predicate() {
    return predicate;
  }
}
