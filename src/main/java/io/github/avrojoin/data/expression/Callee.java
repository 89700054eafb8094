package io.github.avrojoin.data.expression;

import java.io.Serializable;

/** What a call in a syntax tree calls. */
public sealed interface Callee extends Serializable
    permits Builtin, Comparison, Operation, Callee.CellTest, Callee.Other {
  /** As it is written. */
  String spelling();

  /** A comparison of untyped text with a number, which a cell need not be. */
  record CellTest(Comparison comparison) implements Callee {
    @Override
    public String spelling() {
      return comparison.spelling();
    }
  }

  /** A name that is no function of one row: an aggregate, or a mistake. */
  record Other(String spelling) implements Callee {}

  /** The function of this name. */
  static Callee named(String name) {
    Builtin known = Builtin.FUNCTIONS.get(name);
    return known == null ? new Other(name) : known;
  }
}
