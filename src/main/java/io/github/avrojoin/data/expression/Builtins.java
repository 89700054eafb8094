package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Every function and operator, by its name in the syntax tree. */
final class Builtins {
  private static final int ANY = Integer.MAX_VALUE;
  private static final Map<String, Builtin> FUNCTIONS = new TreeMap<>();
  private static final Map<String, Builtin> OPERATORS = new HashMap<>();

  private record Builtin(int least, int most, Function<List<Term>, Term> binder) {}

  static {
    for (String sign : List.of("=", "!=", "<", "<=", ">", ">=")) {
      operator(sign, in -> Comparisons.compare(sign, in.get(0), in.get(1)));
      operator("number " + sign, in -> CellComparisons.withNumber(sign, in.get(0), in.get(1)));
    }
    for (String sign : List.of("+", "-", "*", "/", "%")) {
      operator(
          sign,
          in ->
              in.stream().anyMatch(operand -> operand.type().isMoment())
                  ? TimeFunctions.operate(sign, in.get(0), in.get(1))
                  : Arithmetic.operate(sign, in.get(0), in.get(1)));
    }
    operator("sign -", in -> Arithmetic.sameType(in.get(0), BigDecimal::negate, value -> -value));
    operator("sign +", in -> Arithmetic.sameType(in.get(0), value -> value, value -> value));
    operator("and", in -> Conditionals.connect(in, false));
    operator("or", in -> Conditionals.connect(in, true));
    operator(
        "not", in -> Casts.asBoolean(in.get(0)).map(ValueType.BOOLEAN, value -> !(Boolean) value));
    operator("is null", in -> Term.over(in, ValueType.BOOLEAN, row -> in.get(0).of(row) == null));
    operator("is not distinct from", in -> Comparisons.notDistinct(in.get(0), in.get(1)));
    operator("in", in -> Comparisons.in(in.get(0), in.subList(1, in.size())));
    operator(
        "between",
        in ->
            Conditionals.connect(
                List.of(
                    Comparisons.compare(">=", in.get(0), in.get(1)),
                    Comparisons.compare("<=", in.get(0), in.get(2))),
                false));
    operator("as cell", in -> Casts.asCell(in.get(0)));
    operator("like", in -> Patterns.like(in));
    operator("case", in -> Conditionals.choose(in, Casts::asBoolean));
    operator(
        "case of",
        in ->
            Conditionals.choose(
                in.subList(1, in.size()), value -> Comparisons.compare("=", in.get(0), value)));
    operator("||", TextFunctions::concatenate);
    operator(".", in -> NestedValues.field(in.get(0), in.get(1)));
    operator("[]", in -> NestedValues.entry(in.get(0), in.get(1)));

    function("cast", 2, 2, in -> Casts.cast(in, false));
    function("try_cast", 2, 2, in -> Casts.cast(in, true));
    function("coalesce", 1, ANY, Conditionals::coalesce);
    function("nullif", 2, 2, in -> Conditionals.nullIf(in.get(0), in.get(1)));
    function("least", 1, ANY, in -> Conditionals.extreme(in, -1));
    function("greatest", 1, ANY, in -> Conditionals.extreme(in, 1));
    unary("abs", number -> Arithmetic.sameType(number, BigDecimal::abs, Math::abs));
    function(
        "round",
        1,
        2,
        in ->
            Arithmetic.round(
                in.get(0),
                in.size() == 1
                    ? 0
                    : (Long) Casts.asWhole(in.get(1)).requireConstant("The number of places"),
                RoundingMode.HALF_UP));
    unary("floor", number -> Arithmetic.round(number, 0, RoundingMode.FLOOR));
    unary("ceil", number -> Arithmetic.round(number, 0, RoundingMode.CEILING));

    unary(
        "lower",
        text ->
            TextFunctions.of(
                text, value -> TextFunctions.eachCodePoint(value, Character::toLowerCase)));
    unary(
        "upper",
        text ->
            TextFunctions.of(
                text,
                value ->
                    TextFunctions.eachCodePoint(
                        value, point -> point == 'ß' ? 'ẞ' : Character.toUpperCase(point))));
    unary("length", TextFunctions::length);
    function("trim", 1, 2, TextFunctions::trim);
    function("substr", 2, 3, TextFunctions::substring);
    function("replace", 3, 3, TextFunctions::replace);
    function("lpad", 3, 3, TextFunctions::padLeft);
    function("split_part", 3, 3, TextFunctions::splitPart);
    function("regexp_extract", 2, 3, in -> Patterns.extract(in));
    function("regexp_replace", 3, 4, in -> Patterns.replace(in));

    unary("year", time -> TimeFunctions.part(time, LocalDateTime::getYear));
    unary("month", time -> TimeFunctions.part(time, LocalDateTime::getMonthValue));
    unary("day", time -> TimeFunctions.part(time, LocalDateTime::getDayOfMonth));
    unary("hour", TimeFunctions::hour);
    unary("epoch_ms", TimeFunctions::epochMillis);
    function("date_trunc", 2, 2, in -> TimeFunctions.truncate(in.get(0), in.get(1)));
    function("date_diff", 3, 3, in -> TimeFunctions.difference(in.get(0), in.get(1), in.get(2)));
  }

  private Builtins() {}

  private static void operator(String name, Function<List<Term>, Term> binder) {
    OPERATORS.put(name, new Builtin(0, ANY, binder));
  }

  private static void function(
      String name, int least, int most, Function<List<Term>, Term> binder) {
    FUNCTIONS.put(name, new Builtin(least, most, binder));
  }

  private static void unary(String name, UnaryOperator<Term> binder) {
    function(name, 1, 1, in -> binder.apply(in.get(0)));
  }

  /** What checks the types of so many arguments, and gives the call's term. */
  static Function<List<Term>, Term> find(String name, int arguments) {
    Builtin builtin = OPERATORS.getOrDefault(name, FUNCTIONS.get(name));
    if (builtin == null) {
      throw new Mistake(
          name.equals("interval")
              ? "An interval must be added to a time, or taken from one."
              : name.matches("count.*|sum|min|max|avg")
                  ? "A total such as this must be the whole of an aggregate. For the values of one"
                      + " row, there are least and greatest."
                  : "There is no function "
                      + Display.quote(name)
                      + "."
                      + Suggestions.didYouMean(name, FUNCTIONS.keySet())
                      + "\nKnown are "
                      + String.join(", ", FUNCTIONS.keySet())
                      + ".");
    }
    if (arguments < builtin.least || arguments > builtin.most) {
      throw new Mistake(
          name
              + " takes "
              + (builtin.most == ANY
                  ? "at least " + Display.count(builtin.least, "argument")
                  : (builtin.least < builtin.most ? builtin.least + " or " : "")
                      + Display.count(builtin.most, "argument"))
              + ", not "
              + arguments
              + ".");
    }
    return builtin.binder;
  }
}
