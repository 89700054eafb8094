package io.github.avrojoin.data.expression;

/** The operators that compare two values. */
public enum Comparison implements Callee {
  EQUAL("=", 0b010),
  UNEQUAL("!=", 0b101),
  BELOW("<", 0b001),
  AT_MOST("<=", 0b011),
  ABOVE(">", 0b100),
  AT_LEAST(">=", 0b110);
  private final String spelling;

  /** From the lowest bit: whether it holds if the left side is less, equal, or greater. */
  final int outcomes;

  Comparison(String spelling, int outcomes) {
    this.spelling = spelling;
    this.outcomes = outcomes;
  }

  static Comparison of(String symbol) {
    String usual = symbol.replace("==", "=").replace("<>", "!=");
    for (Comparison comparison : values()) {
      if (comparison.spelling.equals(usual)) {
        return comparison;
      }
    }
    throw new IllegalArgumentException(symbol);
  }

  @Override
  public String spelling() {
    return spelling;
  }

  /** 1 if it holds, given the left side less the right, and else 0. */
  int truth(int difference) {
    return (outcomes >> (Integer.signum(difference) + 1)) & 1;
  }

  boolean orders() {
    return this != EQUAL && this != UNEQUAL;
  }

  /** The one that says the same once its sides are swapped. */
  Comparison mirrored() {
    return switch (this) {
      case BELOW -> ABOVE;
      case AT_MOST -> AT_LEAST;
      case ABOVE -> BELOW;
      case AT_LEAST -> AT_MOST;
      case EQUAL, UNEQUAL -> this;
    };
  }
}
