package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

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
    Flat value = new Flat().reset(1, false);
    if (literal.type().equals(Types.NULL)) {
      value.setNull(0);
      return Term.constant(ValueType.NULL, value);
    }
    value.setBytes(0, ByteSlice.of(literal.text()));
    Term text =
        Term.constant(
            new ValueType(Types.STRING, ValueType.Typing.LITERAL, ValueFormat.PLAIN), value);
    return literal.isText() ? text : Casts.to(text, ValueType.of(literal.type()));
  }

  private Term field(Node.Field field) {
    ValueType value = ValueType.of(columns.get(field.position()).type());
    return Term.column(
        new ValueType(
            value.schema(),
            field.untyped() && value.kind() == Kind.STRING
                ? ValueType.Typing.UNTYPED
                : ValueType.Typing.TYPED,
            field.valueFormat()),
        field.position());
  }

  private Term call(Node.Call call) {
    if (call.callee() == Builtin.OR) {
      try {
        return bind(InList.folded(call));
      } catch (Mistake | ValueFault | ArithmeticException | DateTimeException e) {
        // The tests as they were typed show which of them is wrong.
        for (Node test : call.arguments()) {
          if (test instanceof Node.Call part && !InList.sides(part).isEmpty()) {
            compile(test);
          }
        }
        throw e;
      }
    }
    return bind(call);
  }

  private Term bind(Node.Call call) {
    Callee callee = call.callee();
    List<Node> arguments = call.arguments();
    if (callee instanceof Operation operation) {
      return operate(operation, arguments);
    }
    if (callee instanceof Builtin builtin) {
      builtin.requireArguments(arguments.size());
      return builtin.bind(compileAll(arguments));
    }
    if (callee instanceof Comparison comparison) {
      return Comparisons.compare(comparison, compile(arguments.get(0)), compile(arguments.get(1)));
    }
    if (callee instanceof Callee.CellTest test) {
      return CellComparisons.withNumber(
          test.comparison(), compile(arguments.get(0)), compile(arguments.get(1)));
    }
    throw Builtin.unknown(callee.spelling());
  }

  private Term operate(Operation operation, List<Node> operands) {
    boolean adds = operation == Operation.ADD;
    for (int side = adds ? 0 : operation == Operation.SUBTRACT ? 1 : 2; side < 2; side++) {
      if (operands.get(side) instanceof Node.Call interval
          && interval.callee() == Builtin.INTERVAL) {
        return TimeFunctions.shift(
            compile(operands.get(1 - side)),
            adds ? 1 : -1,
            compile(interval.arguments().get(0)),
            compile(interval.arguments().get(1)));
      }
    }
    Term left = compile(operands.get(0));
    Term right = compile(operands.get(1));
    return left.type().isMoment() || right.type().isMoment()
        ? TimeFunctions.operate(operation, left, right)
        : Arithmetic.operate(operation, left, right);
  }

  private List<Term> compileAll(List<Node> nodes) {
    List<Term> terms = new ArrayList<>();
    for (Node node : nodes) {
      terms.add(compile(node));
    }
    return terms;
  }
}
