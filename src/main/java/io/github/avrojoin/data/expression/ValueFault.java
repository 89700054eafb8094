package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.value.BadValueException;

/** A value overflows, or cannot be read as the type that it must have. */
public final class ValueFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Message reason;

  ValueFault(Message reason) {
    // try_cast meets millions of these, and a stack trace is most of their cost.
    super(null, null, false, false);
    this.reason = reason;
  }

  ValueFault(String reason) {
    this(Message.plain(reason));
  }

  static ValueFault unreadable(Object text, BadValueException cause) {
    return new ValueFault(Message.of("{} {}", Display.quote(text.toString()), cause.predicate()));
  }

  /** A clause that names the value. */
  public Message reason() {
    return reason;
  }
}
