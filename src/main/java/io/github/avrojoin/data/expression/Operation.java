package io.github.avrojoin.data.expression;

import java.util.stream.Stream;

/** The operators of arithmetic. */
public enum Operation implements Callee {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%");
  private final String spelling;

  Operation(String spelling) {
    this.spelling = spelling;
  }

  static Operation of(String symbol) {
    return Stream.of(values())
        .filter(operation -> operation.spelling.equals(symbol))
        .findFirst()
        .orElseThrow();
  }

  @Override
  public String spelling() {
    return spelling;
  }
}
