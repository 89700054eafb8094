package io.github.avrojoin.data.expression;

/** What is wrong with an expression, whichever rows it meets. */
final class Mistake extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int UNKNOWN = -1;

  final int at;

  Mistake(String reason) {
    this(UNKNOWN, reason);
  }

  Mistake(int at, String reason) {
    super(reason);
    this.at = at;
  }

  /** The same, at this place unless it has one. */
  Mistake near(int place) {
    return at == UNKNOWN ? new Mistake(place, String.valueOf(getMessage())) : this;
  }
}
