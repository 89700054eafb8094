package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.data.row.Kind;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The functions, and the operators other than those of {@link Comparison} and {@link Operation}.
 */
public enum Builtin implements Callee {
  NEGATE,
  KEEP_SIGN,
  AND,
  OR,
  NOT,
  IS_NULL,
  NOT_DISTINCT,
  IN,
  BETWEEN,
  AS_CELL,
  LIKE,
  CASE,
  CASE_OF,
  CONCATENATE,
  FIELD,
  ENTRY,
  INTERVAL,
  CAST(2, 2),
  TRY_CAST(2, 2),
  COALESCE(1, Builtin.ANY),
  NULLIF(2, 2),
  LEAST(1, Builtin.ANY),
  GREATEST(1, Builtin.ANY),
  ABS(1, 1),
  ROUND(1, 2),
  FLOOR(1, 1),
  CEIL(1, 1),
  LOWER(1, 1),
  UPPER(1, 1),
  LENGTH(1, 1),
  TRIM(1, 2),
  SUBSTR(2, 3),
  REPLACE(3, 3),
  LPAD(3, 3),
  SPLIT_PART(3, 3),
  CONTAINS(2, 2),
  SIMILARITY(2, 2),
  REGEXP_EXTRACT(2, 3),
  REGEXP_REPLACE(3, 4),
  YEAR(1, 1),
  MONTH(1, 1),
  DAY(1, 1),
  HOUR(1, 1),
  EPOCH_MS(1, 1),
  DATE_TRUNC(2, 2),
  DATE_DIFF(3, 3);
  private static final int ANY = Integer.MAX_VALUE;

  /** Those that are called by name. */
  static final Map<String, Builtin> FUNCTIONS = functions();

  private final int least;
  private final int most;

  /** An operator, whose operands the grammar counts. */
  Builtin() {
    this(0, ANY);
  }

  Builtin(int least, int most) {
    this.least = least;
    this.most = most;
  }

  private static Map<String, Builtin> functions() {
    Map<String, Builtin> functions = new TreeMap<>();
    for (Builtin builtin : values()) {
      if (builtin.least > 0) {
        functions.put(builtin.spelling(), builtin);
      }
    }
    return Collections.unmodifiableMap(functions);
  }

  @Override
  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  static Mistake unknown(String name) {
    return new Mistake(
        Callee.Total.NAMES.contains(name)
            ? "A total such as this belongs in an aggregate, and not within another total. For the"
                + " values of one row, there are least and greatest."
            : "There is no function "
                + Display.quote(name)
                + "."
                + Suggestions.didYouMean(
                    name,
                    Stream.concat(FUNCTIONS.keySet().stream(), Callee.Total.NAMES.stream())
                        .toList())
                + "\nKnown are "
                + String.join(", ", FUNCTIONS.keySet())
                + ", and the totals "
                + String.join(", ", Callee.Total.NAMES)
                + ".");
  }

  void requireArguments(int count) {
    if (count < least || count > most) {
      throw new Mistake(
          spelling()
              + " takes "
              + (most == ANY
                  ? "at least " + Display.count(least, "argument")
                  : (least < most ? least + " or " : "") + Display.count(most, "argument"))
              + ", not "
              + count
              + ".");
    }
  }

  /** Checks the types of its arguments, and gives the call's term. */
  Term bind(List<Term> in) {
    Term first = in.get(0);
    List<Term> rest = in.subList(1, in.size());
    return switch (this) {
      case NEGATE -> Arithmetic.negate(first);
      case KEEP_SIGN -> Arithmetic.keepSign(first);
      case ABS -> Arithmetic.abs(first);
      case ROUND ->
          Arithmetic.round(
              first,
              rest.isEmpty() ? 0 : in.get(1).requireWhole("The number of places"),
              RoundingMode.HALF_UP);
      case FLOOR -> Arithmetic.round(first, 0, RoundingMode.FLOOR);
      case CEIL -> Arithmetic.round(first, 0, RoundingMode.CEILING);
      case AND, OR -> Conditionals.connect(in, this == OR);
      case NOT -> Conditionals.not(first);
      case IS_NULL -> Conditionals.isNull(first);
      case NOT_DISTINCT -> Comparisons.notDistinct(first, in.get(1));
      case IN -> InList.of(first, rest);
      case BETWEEN ->
          Conditionals.connect(
              List.of(
                  Comparisons.compare(Comparison.AT_LEAST, first, in.get(1)),
                  Comparisons.compare(Comparison.AT_MOST, first, in.get(2))),
              false);
      case CASE -> Conditionals.choose(in, Casts::asBoolean);
      case CASE_OF ->
          Conditionals.choose(rest, value -> Comparisons.compare(Comparison.EQUAL, first, value));
      case COALESCE -> Conditionals.coalesce(in);
      case NULLIF -> Conditionals.nullIf(first, in.get(1));
      case LEAST, GREATEST -> Conditionals.extreme(in, this == LEAST ? -1 : 1);
      case AS_CELL -> Casts.asCell(first);
      case CAST, TRY_CAST -> Casts.cast(in, this == TRY_CAST);
      case FIELD -> NestedValues.field(first, in.get(1));
      case ENTRY -> NestedValues.entry(first, in.get(1));
      case CONCATENATE -> TextFunctions.concatenate(in);
      case LOWER, UPPER -> TextFunctions.changeCase(first, this == UPPER);
      case LENGTH -> TextFunctions.length(first);
      case TRIM -> TextFunctions.trim(in);
      case SUBSTR -> TextFunctions.substring(in);
      case REPLACE -> TextFunctions.replace(in);
      case LPAD -> TextFunctions.padLeft(in);
      case SPLIT_PART -> TextFunctions.splitPart(in);
      case CONTAINS ->
          first.type().kind() == Kind.ARRAY
              ? NestedValues.contains(first, in.get(1))
              : TextFunctions.contains(in);
      case SIMILARITY -> TextFunctions.similarity(in);
      case LIKE -> Like.of(in);
      case REGEXP_EXTRACT -> Patterns.extract(in);
      case REGEXP_REPLACE -> Patterns.replace(in);
      case YEAR -> TimeFunctions.part(first, 9, -1);
      case MONTH -> TimeFunctions.part(first, 5, 15);
      case DAY -> TimeFunctions.part(first, 0, 31);
      case HOUR -> TimeFunctions.hour(first);
      case EPOCH_MS -> TimeFunctions.epochMillis(first);
      case DATE_TRUNC -> TimeFunctions.truncate(first, in.get(1));
      case DATE_DIFF -> TimeFunctions.difference(first, in.get(1), in.get(2));
      case INTERVAL -> throw new Mistake("An interval must be added to a time, or taken from one.");
    };
  }
}
