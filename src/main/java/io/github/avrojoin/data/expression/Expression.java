package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.TextTable;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * An expression whose names have been resolved to positions in a row. It travels to the tasks.
 *
 * @param text as it was typed, for messages
 */
public record Expression(String text, Node root) implements Serializable {
  private static final int LONGEST = 100_000;
  private static final int SHOWN_AROUND = 45;

  /** The columns that an expression may name. */
  public interface Scope {
    /** The column that a name means, as it stands at this place. */
    Optional<Node.Field> find(String name, int at);

    /** Says why a name finds no column. */
    String missing(String name);
  }

  public static Expression parse(String text, Scope scope) {
    if (text.length() > LONGEST) {
      throw Problem.invalid(
          "The expression "
              + Display.quote(text)
              + " is longer than the limit of "
              + Display.count(LONGEST, "character")
              + ".");
    }
    try {
      return new Expression(
          text,
          replaceLeaves(
              ExpressionParser.parse(text),
              leaf -> leaf instanceof Node.Name name ? resolve(name, scope) : leaf));
    } catch (Mistake mistake) {
      throw refusal(text, mistake);
    }
  }

  /** A column, or the field that these names lead to within it. */
  public static Expression path(String text, Node.Field column, List<String> names) {
    return new Expression(text, within(column, names));
  }

  private static Node resolve(Node.Name name, Scope scope) {
    List<String> parts = name.parts();
    for (int count = parts.size(); count > 0; count--) {
      Optional<Node.Field> column =
          scope.find(String.join(".", parts.subList(0, count)), name.at());
      if (column.isPresent()) {
        return within(column.get(), parts.subList(count, parts.size()));
      }
    }
    throw new Mistake(name.at(), scope.missing(String.join(".", parts)));
  }

  private static Node within(Node record, List<String> names) {
    Node field = record;
    for (String name : names) {
      field =
          new Node.Call(
              record.at(), Builtin.FIELD, List.of(field, Node.Literal.text(record.at(), name)));
    }
    return field;
  }

  private static Node replaceLeaves(Node node, UnaryOperator<Node> change) {
    if (!(node instanceof Node.Call call)) {
      return change.apply(node);
    }
    List<Node> arguments = new ArrayList<>();
    for (Node argument : call.arguments()) {
      arguments.add(replaceLeaves(argument, change));
    }
    return new Node.Call(call.at(), call.callee(), arguments);
  }

  /** The positions of the columns that it reads. */
  public Set<Integer> fields() {
    Set<Integer> fields = new TreeSet<>();
    moved(
        position -> {
          fields.add(position);
          return position;
        });
    return fields;
  }

  /** The same, for rows whose columns lie elsewhere. */
  public Expression moved(IntUnaryOperator positions) {
    return new Expression(
        text,
        replaceLeaves(
            root,
            leaf ->
                leaf instanceof Node.Field field
                    ? new Node.Field(
                        field.at(),
                        positions.applyAsInt(field.position()),
                        field.untyped(),
                        field.valueFormat())
                    : leaf));
  }

  /**
   * The same over the rows of groups.
   *
   * @param totals gives the field for each outermost aggregate
   * @param columns gives the one for a column or path outside those, if it has one value in a group
   */
  public Expression overGroups(
      Function<Expression, Node.Field> totals, Function<Node, Optional<Node.Field>> columns) {
    try {
      return new Expression(text, overGroups(root, totals, columns));
    } catch (Mistake mistake) {
      throw refusal(text, mistake);
    }
  }

  private Node overGroups(
      Node node,
      Function<Expression, Node.Field> totals,
      Function<Node, Optional<Node.Field>> columns) {
    Optional<Node.Field> grouped = columns.apply(node);
    if (grouped.isPresent()) {
      return grouped.get();
    }
    if (node instanceof Node.Field) {
      throw new Mistake(
          node.at(),
          "This column has many values in a group. Put it within an aggregate such as sum or min,"
              + " or group by it.");
    }
    if (!(node instanceof Node.Call call)) {
      return node;
    }
    if (call.callee() instanceof Callee.Other) {
      throw Builtin.unknown(call.name()).near(call.at());
    }
    return call.callee() instanceof Callee.Total
        ? totals.apply(new Expression(text, call))
        : new Node.Call(
            call.at(),
            call.callee(),
            call.arguments().stream()
                .map(argument -> overGroups(argument, totals, columns))
                .toList());
  }

  /** The conditions that must all be true for it to be true. */
  public List<Expression> conjuncts() {
    return root instanceof Node.Call call && call.callee() == Builtin.AND
        ? call.arguments().stream()
            .flatMap(part -> new Expression(text, part).conjuncts().stream())
            .toList()
        : List.of(this);
  }

  /** Checks its types against a row's columns, and gives what evaluates it, for one thread. */
  public Term compile(List<Column> columns) {
    return compile(columns, term -> term);
  }

  /** The same, for an expression that {@code use} takes further, or refuses. */
  public Term compile(List<Column> columns, UnaryOperator<Term> use) {
    try {
      return new Compiler(columns).compile(root, use).failingAs(this);
    } catch (Mistake mistake) {
      throw refusal(text, mistake);
    }
  }

  /** What finds the rows that meet it, for one thread. */
  public Filter filter(List<Column> columns) {
    return Filter.allOf(List.of(this), columns);
  }

  public Problem failure(Message reason) {
    return Problem.badData(Message.of("The expression {} fails: {}.", Display.quote(text), reason));
  }

  /** A refusal of the expression as a whole. */
  public Problem refusal(String reason) {
    return refusal(text, new Mistake(root.at(), reason));
  }

  private static Problem refusal(String text, Mistake mistake) {
    int from = Math.max(0, mistake.at - SHOWN_AROUND);
    int to = Math.min(text.length(), mistake.at + SHOWN_AROUND);
    String before = (from > 0 ? "..." : "") + Display.visible(text.substring(from, mistake.at));
    String after =
        Display.visible(text.substring(mistake.at, to)) + (to < text.length() ? "..." : "");
    return Problem.invalid(
        "An expression is wrong at character "
            + (mistake.at + 1)
            + ":\n"
            + before
            + after
            + "\n"
            + " ".repeat(TextTable.width(before))
            + "^\n"
            + mistake.getMessage());
  }
}
