package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** A part of an expression's syntax tree. */
public sealed interface Node extends Serializable {
  /** Where it stands in the text, from 0. */
  int at();

  /** Whether it is the same expression as another, wherever the two stand. */
  default boolean sameAs(Node other) {
    if (this instanceof Call a && other instanceof Call b) {
      return a.callee.equals(b.callee)
          && a.arguments.size() == b.arguments.size()
          && IntStream.range(0, a.arguments.size())
              .allMatch(i -> a.arguments.get(i).sameAs(b.arguments.get(i)));
    }
    if (this instanceof Field a && other instanceof Field b) {
      return a.position == b.position;
    }
    return this instanceof Literal a
        && other instanceof Literal b
        && a.type.equals(b.type)
        && a.text.equals(b.text);
  }

  /** A constant. A string is text that takes on the type of what stands beside it. */
  record Literal(int at, Schema type, String text) implements Node {
    public static Literal text(int at, String text) {
      return new Literal(at, Types.STRING, text);
    }

    public static Literal truth(int at, boolean value) {
      return new Literal(at, ValueType.BOOLEAN.schema(), String.valueOf(value));
    }

    boolean isText() {
      return type.equals(Types.STRING);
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
  record Call(int at, Callee callee, List<Node> arguments) implements Node {
    public String name() {
      return callee.spelling();
    }
  }
}
