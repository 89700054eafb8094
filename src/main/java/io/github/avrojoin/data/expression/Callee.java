package io.github.avrojoin.data.expression;

import java.io.Serializable;
import java.util.List;

/** What a call in a syntax tree calls. */
public sealed interface Callee extends Serializable
    permits Builtin, Comparison, Operation, Callee.CellTest, Callee.Total, Callee.Other {
  /** As it is written. */
  String spelling();

  /** A comparison of untyped text with a number, which a cell need not be. */
  record CellTest(Comparison comparison) implements Callee {
    @Override
    public String spelling() {
      return comparison.spelling();
    }
  }

  /**
   * An aggregate. The call's arguments are its own, then those that order its values, and then any
   * condition.
   *
   * @param descending the direction of each that orders
   */
  record Total(String spelling, boolean distinct, List<Boolean> descending, boolean filtered)
      implements Callee {
    static final List<String> NAMES = List.of("count", "sum", "avg", "min", "max", "string_agg");
  }

  /** A name that is no function. */
  record Other(String spelling) implements Callee {}

  /** The function of this name. */
  static Callee named(String name) {
    Builtin known = Builtin.FUNCTIONS.get(name);
    return known == null ? new Other(name) : known;
  }
}
