package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.expression.Lexer.Sort;
import io.github.avrojoin.data.expression.Lexer.Token;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Parses by recursive descent, with PostgreSQL's precedence. Each method is one level of that. */
final class ExpressionParser {
  static final int DEEPEST = 100;
  private static final Set<String> RESERVED =
      Set.of("and", "or", "not", "is", "in", "between", "like", "when", "then", "else", "as");

  private final List<Token> tokens;
  private final IdentityHashMap<Node, Integer> heights = new IdentityHashMap<>();
  private int next;
  private int depth;

  private ExpressionParser(String text) {
    tokens = Lexer.tokens(text);
  }

  static Node parse(String text) {
    ExpressionParser parser = new ExpressionParser(text);
    Node root = parser.expression();
    if (parser.peek().sort() != Sort.END) {
      throw parser.expected("An operator or the end");
    }
    return root;
  }

  private Node expression() {
    return nested(() -> list("or", Builtin.OR, () -> list("and", Builtin.AND, this::negation)));
  }

  private Node nested(Supplier<Node> inner) {
    requireShallow(++depth, peek().at());
    Node node = inner.get();
    depth--;
    return node;
  }

  private static void requireShallow(int levels, int at) {
    if (levels > DEEPEST) {
      throw new Mistake(at, "It is nested deeper than the limit of " + DEEPEST + " levels.");
    }
  }

  /** One call for all the operands, so that a long chain is not a deep one. */
  private Node list(String operator, Builtin callee, Supplier<Node> operand) {
    List<Node> operands = new ArrayList<>(List.of(operand.get()));
    int at = peek().at();
    while (accept(operator)) {
      operands.add(operand.get());
    }
    return operands.size() == 1 ? operands.get(0) : call(at, callee, operands);
  }

  private Node negation() {
    int at = peek().at();
    return accept("not") ? call(at, Builtin.NOT, List.of(nested(this::negation))) : nullTest();
  }

  private Node nullTest() {
    Node value = comparison();
    for (int at = peek().at(); accept("is"); at = peek().at()) {
      boolean not = accept("not");
      if (accept("distinct")) {
        expect("from");
        value = negatedIf(!not, call(at, Builtin.NOT_DISTINCT, List.of(value, comparison())));
      } else if (peek().is("true") || peek().is("false")) {
        value = negatedIf(not, call(at, Builtin.NOT_DISTINCT, List.of(value, primary())));
      } else {
        expect("null");
        value = negatedIf(not, call(at, Builtin.IS_NULL, List.of(value)));
      }
    }
    return value;
  }

  private Node negatedIf(boolean not, Node test) {
    return not ? call(test.at(), Builtin.NOT, List.of(test)) : test;
  }

  private Node comparison() {
    Node left = membership();
    Token operator = peek();
    if (Stream.of("=", "==", "!=", "<>", "<", "<=", ">", ">=").noneMatch(this::accept)) {
      return left;
    }
    return call(operator.at(), Comparison.of(operator.text()), List.of(left, membership()));
  }

  private Node membership() {
    Node value = concatenation();
    int at = peek().at();
    boolean not = accept("not");
    List<Node> operands = new ArrayList<>(List.of(value));
    if (accept("between")) {
      operands.add(concatenation());
      expect("and");
      operands.add(concatenation());
      return negatedIf(not, call(at, Builtin.BETWEEN, operands));
    }
    if (accept("in")) {
      expect("(");
      operands.addAll(arguments());
      return negatedIf(not, call(at, Builtin.IN, operands));
    }
    if (accept("like")) {
      operands.add(concatenation());
      if (accept("escape")) {
        operands.add(concatenation());
      }
      return negatedIf(not, call(at, Builtin.LIKE, operands));
    }
    if (not) {
      throw expected("One of in, between and like");
    }
    return value;
  }

  private Node concatenation() {
    return list(
        "||",
        Builtin.CONCATENATE,
        () -> chain(List.of("+", "-"), () -> chain(List.of("*", "/", "%"), this::signed)));
  }

  private Node chain(List<String> operators, Supplier<Node> operand) {
    Node left = operand.get();
    for (Token operator = peek(); operators.stream().anyMatch(this::accept); operator = peek()) {
      left = call(operator.at(), Operation.of(operator.text()), List.of(left, operand.get()));
    }
    return left;
  }

  private Node signed() {
    Token sign = peek();
    if (!accept("-") && !accept("+")) {
      return suffixed(primary());
    }
    if (peek().sort() == Sort.NUMBER && !tokens.get(next + 1).is("::")) {
      return number(sign.at(), sign.text() + take().text());
    }
    return call(
        sign.at(),
        sign.is("-") ? Builtin.NEGATE : Builtin.KEEP_SIGN,
        List.of(nested(this::signed)));
  }

  private Node suffixed(Node value) {
    int at = peek().at();
    if (accept("[")) {
      Node key = expression();
      expect("]");
      return suffixed(call(at, Builtin.ENTRY, List.of(value, key)));
    }
    if (accept(".")) {
      return suffixed(
          call(peek().at(), Builtin.FIELD, List.of(value, Node.Literal.text(at, name()))));
    }
    return accept("::") ? suffixed(call(peek().at(), Builtin.CAST, List.of(value, type()))) : value;
  }

  private Node primary() {
    Token token = peek();
    if (token.sort() == Sort.NUMBER) {
      return number(token.at(), take().text());
    }
    if (token.sort() == Sort.TEXT) {
      return Node.Literal.text(token.at(), take().text());
    }
    if (accept("(")) {
      Node inner = expression();
      expect(")");
      return inner;
    }
    if (token.sort() == Sort.QUOTED_NAME) {
      return column(take());
    }
    if (token.sort() != Sort.WORD || RESERVED.contains(token.text().toLowerCase(Locale.ROOT))) {
      throw expected("A value");
    }
    return startingWith(take());
  }

  private Node startingWith(Token token) {
    String word = token.text().toLowerCase(Locale.ROOT);
    int at = token.at();
    if (word.equals("null") || word.equals("true") || word.equals("false")) {
      return word.equals("null")
          ? new Node.Literal(at, Types.NULL, word)
          : Node.Literal.truth(at, word.equals("true"));
    }
    if (word.equals("case")) {
      return choice(at);
    }
    if (peek().sort() == Sort.TEXT && word.matches("date|time|timestamp")) {
      return new Node.Literal(at, Types.named(word), take().text());
    }
    if (word.equals("interval")
        && (peek().is("(") || peek().sort() == Sort.NUMBER || peek().sort() == Sort.TEXT)) {
      return interval(at);
    }
    return accept("(") ? function(at, word) : column(token);
  }

  private Node column(Token first) {
    List<String> parts = new ArrayList<>(List.of(first.text()));
    while (accept(".")) {
      requireShallow(parts.size(), peek().at());
      parts.add(name());
    }
    return new Node.Name(first.at(), parts);
  }

  private Node function(int at, String name) {
    if (name.equals("cast") || name.equals("try_cast")) {
      Node value = expression();
      expect("as");
      Node cast = call(peek().at(), Callee.named(name), List.of(value, type()));
      expect(")");
      return cast;
    }
    if (Callee.Total.NAMES.contains(name)) {
      return total(at, name);
    }
    return call(at, Callee.named(name), accept(")") ? List.of() : arguments());
  }

  private Node total(int at, String name) {
    boolean distinct = accept("distinct");
    List<Node> arguments = new ArrayList<>();
    if (name.equals("count") && !distinct && accept("*")) {
      arguments.add(Node.Literal.truth(at, true));
    } else {
      do {
        arguments.add(expression());
      } while (accept(","));
    }
    List<Boolean> descending = new ArrayList<>();
    if (accept("order")) {
      expect("by");
      do {
        arguments.add(expression());
        descending.add(!accept("asc") && accept("desc"));
      } while (accept(","));
    }
    expect(")");
    boolean filtered = accept("filter");
    if (filtered) {
      expect("(");
      expect("where");
      arguments.add(expression());
      expect(")");
    }
    if (peek().is("over")) {
      throw new Mistake(
          peek().at(),
          "There are no window functions. Total the table, and join that to its rows.");
    }
    return call(at, new Callee.Total(name, distinct, List.copyOf(descending), filtered), arguments);
  }

  /** What follows an opening bracket. */
  private List<Node> arguments() {
    List<Node> arguments = new ArrayList<>();
    do {
      arguments.add(expression());
    } while (accept(","));
    expect(")");
    return arguments;
  }

  /** The arguments are any subject, pairs of a test and a result, and the last result. */
  private Node choice(int at) {
    List<Node> parts = new ArrayList<>();
    boolean hasSubject = !peek().is("when");
    if (hasSubject) {
      parts.add(expression());
    }
    do {
      expect("when");
      parts.add(expression());
      expect("then");
      parts.add(expression());
    } while (peek().is("when"));
    parts.add(accept("else") ? expression() : new Node.Literal(at, Types.NULL, ""));
    expect("end");
    return call(at, hasSubject ? Builtin.CASE_OF : Builtin.CASE, parts);
  }

  private Node interval(int at) {
    String[] quoted = peek().text().strip().split(" +", -1);
    if (peek().sort() == Sort.TEXT && quoted.length == 2) {
      return call(
          at,
          Builtin.INTERVAL,
          List.of(Node.Literal.text(take().at(), quoted[0]), Node.Literal.text(at, quoted[1])));
    }
    return call(at, Builtin.INTERVAL, List.of(primary(), Node.Literal.text(peek().at(), name())));
  }

  private Node type() {
    int at = peek().at();
    StringBuilder type = new StringBuilder(name());
    // A hyphen within local-timestamp-millis has no space around it.
    while (peek().is("-")
        && peek().at() == at + type.length()
        && tokens.get(next + 1).text().matches("timestamp|decimal|millis|micros|nanos")) {
      type.append(take().text()).append(take().text());
    }
    if (peek().is("(")) {
      do {
        type.append(take().text());
      } while (peek().sort() == Sort.NUMBER || peek().is(","));
      expect(")");
      type.append(')');
    }
    return Node.Literal.text(at, type.toString());
  }

  private static Node number(int at, String text) {
    if (text.length() > Limits.NUMBER_DIGITS) {
      throw new Mistake(
          at,
          "This number is longer than the limit of "
              + Display.count(Limits.NUMBER_DIGITS, "digit")
              + ".");
    }
    if (text.contains("e") || text.contains("E")) {
      return new Node.Literal(at, ValueType.DOUBLE.schema(), text);
    }
    BigDecimal value = new BigDecimal(text);
    int bits = text.contains(".") ? Long.SIZE : value.unscaledValue().bitLength();
    return new Node.Literal(
        at,
        bits < Integer.SIZE
            ? ValueType.INT.schema()
            : bits < Long.SIZE
                ? ValueType.LONG.schema()
                : Types.named(
                    "decimal("
                        + Math.max(value.precision(), value.scale() + 1)
                        + ","
                        + value.scale()
                        + ")"),
        text);
  }

  private Node call(int at, Callee callee, List<Node> arguments) {
    int height =
        1
            + arguments.stream()
                .mapToInt(argument -> heights.getOrDefault(argument, 0))
                .max()
                .orElse(0);
    requireShallow(height, at);
    Node call = new Node.Call(at, callee, List.copyOf(arguments));
    heights.put(call, height);
    return call;
  }

  private String name() {
    if (peek().sort() != Sort.WORD && peek().sort() != Sort.QUOTED_NAME) {
      throw expected("A name");
    }
    return take().text();
  }

  private Token peek() {
    return tokens.get(next);
  }

  private Token take() {
    return tokens.get(next++);
  }

  private boolean accept(String word) {
    boolean found = peek().is(word);
    next += found ? 1 : 0;
    return found;
  }

  private void expect(String word) {
    if (!accept(word)) {
      throw expected(Display.quote(word));
    }
  }

  private Mistake expected(String what) {
    return new Mistake(peek().at(), what + " must come here, not " + peek().shown() + ".");
  }
}
