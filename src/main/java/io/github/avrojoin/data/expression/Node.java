package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.value.ValueFormat;
import java.io.Serializable;
import java.util.List;

/** A part of an expression's syntax tree. */
public sealed interface Node extends Serializable {
  /** Where it stands in the text, from 0. */
  int at();

  /** A constant, whose {@code type} is a name of {@code --types}, or {@code null}. */
  record Literal(int at, String type, String text) implements Node {
    static Literal text(int at, String text) {
      return new Literal(at, "string", text);
    }
  }

  /** Names between dots, before it is known which of them name a column. */
  record Name(int at, List<String> parts) implements Node {}

  /**
   * A column of the row.
   *
   * @param untyped whether it is text that no type was given for
   */
  record Field(int at, int position, boolean untyped, ValueFormat valueFormat) implements Node {}

  /** A function or an operator. */
  record Call(int at, String name, List<Node> arguments) implements Node {}
}
