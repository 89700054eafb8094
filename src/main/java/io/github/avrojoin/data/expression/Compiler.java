package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;

/** Checks a syntax tree from its leaves up, and turns it into a term. */
final class Compiler {
  private final List<Column> columns;

  Compiler(List<Column> columns) {
    this.columns = columns;
  }

  /** Any mistake is put down to the innermost node that has it. */
  Term compile(Node node, UnaryOperator<Term> use) {
    try {
      return use.apply(
          node instanceof Node.Call call
              ? call(call)
              : node instanceof Node.Field field ? field(field) : literal((Node.Literal) node));
    } catch (Mistake mistake) {
      throw mistake.near(node.at());
    } catch (ValueFault fault) {
      // No option of reading applies to a constant, so the advice to use one is cut off.
      throw new Mistake(
          node.at(),
          "The value "
              + fault.reason().toString().replaceFirst("; (name|for|if) [^\"]*$", "")
              + ".");
    } catch (ArithmeticException | DateTimeException e) {
      throw new Mistake(node.at(), "A constant overflows here.");
    }
  }

  Term compile(Node node) {
    return compile(node, term -> term);
  }

  private static Term literal(Node.Literal literal) {
    if (literal.type().equals("null")) {
      return Term.constant(ValueType.NULL, null);
    }
    Term text =
        Term.constant(
            new ValueType(Types.STRING, ValueType.Typing.LITERAL, ValueFormat.PLAIN),
            literal.text());
    return literal.type().equals("string") ? text : Casts.to(text, ValueType.named(literal.type()));
  }

  private Term field(Node.Field field) {
    int position = field.position();
    Schema type = columns.get(position).type();
    Values.Decoder decoder = Values.decoder(type);
    ByteSlice in = new ByteSlice();
    ValueType value = ValueType.of(type);
    return new Term(
        new ValueType(
            value.schema(),
            field.untyped() && value.kind() == Kind.STRING
                ? ValueType.Typing.UNTYPED
                : ValueType.Typing.TYPED,
            field.valueFormat()),
        row -> decoder.take(row.from(position, in)),
        false);
  }

  private Term call(Node.Call call) {
    List<Node> arguments = call.arguments();
    boolean adds = call.name().equals("+");
    for (int side = adds ? 0 : call.name().equals("-") ? 1 : 2; side < 2; side++) {
      if (arguments.get(side) instanceof Node.Call interval && interval.name().equals("interval")) {
        return TimeFunctions.shift(
            compile(arguments.get(1 - side)),
            adds ? 1 : -1,
            compile(interval.arguments().get(0)),
            compile(interval.arguments().get(1)));
      }
    }
    Function<List<Term>, Term> binder = Builtins.find(call.name(), arguments.size());
    List<Term> terms = new ArrayList<>();
    for (Node argument : arguments) {
      terms.add(compile(argument));
    }
    return binder.apply(terms);
  }
}
