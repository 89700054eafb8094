package io.github.avrojoin.data.value;

import io.github.avrojoin.common.problem.Message;

/** Text does not fit its type. */
public final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Message predicate;
  private final boolean ambiguous;

  BadValueException(String predicate) {
    this(Message.plain(predicate));
  }

  public BadValueException(Message predicate) {
    this(predicate, false);
  }

  private BadValueException(Message predicate, boolean ambiguous) {
    // Inference and rejects meet millions of these, and a stack trace is most of their cost.
    super(null, null, false, false);
    this.predicate = predicate;
    this.ambiguous = ambiguous;
  }

  /** What completes a sentence that starts with the text. */
  public Message predicate() {
    return predicate;
  }

  static BadValueException ambiguous(Message predicate) {
    return new BadValueException(predicate, true);
  }

  /** Whether the text may well be a value of the type, and only an option can say which. */
  public boolean isAmbiguous() {
    return ambiguous;
  }
}
