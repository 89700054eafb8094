package io.github.avrojoin.shaping;

import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Seeded SQL expressions over {@link #COLUMNS}, which DuckDB and the product both take. */
final class RandomExpressions {
  static final String COLUMNS =
      "id integer, i integer, n bigint, m decimal(9,2), f double, s varchar, b boolean, d date, t"
          + " timestamp";
  static final String TYPES =
      "id=int,i=int,n=long,m=decimal(9,2),f=double,s=string,b=boolean,d=date,t=timestamp";

  private final Random random;

  RandomExpressions(Random random) {
    this.random = random;
  }

  /** The cells of a row, as CSV has them. Null is empty. */
  List<String> row(int id) {
    return Stream.concat(
            Stream.of(String.valueOf(id)),
            Stream.of(
                    pick("0", "1", "-1", "2", "3", "-7", "12", "40"),
                    pick("0", "5", "-5", "1000003", "-99", "2147483648"),
                    pick("0.00", "2.50", "-2.50", "1.25", "-0.75", "19.99", "1234567.89"),
                    pick("0.0", "0.5", "-1.5", "2.5", "1000.125", "-3.0"),
                    pick("a", "Ab c", " pad ", "x-y-z", "Émile", "banana", "日本語", "50%", "a_c"),
                    pick("true", "false"),
                    pick("2024-02-29", "2023-12-31", "2024-01-31", "1969-12-31", "2000-01-01"),
                    pick(
                        "2024-02-29 23:45:10",
                        "2024-01-01 00:00:00",
                        "1969-12-31 23:59:59.5",
                        "2023-10-31 07:00:00.25"))
                .map(cell -> random.nextInt(7) == 0 ? "" : cell))
        .toList();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /**
   * An expression of one of the kinds W(hole), M(oney), F(loat), S(tring), B(oolean), D(ate) and
   * T(ime).
   */
  String of(char kind, int depth) {
    String template =
        depth == 0 || random.nextInt(8) == 0
            ? leaf(kind)
            : random.nextInt(6) == 0 ? anyKind().replace('X', kind) : branch(kind);
    return Pattern.compile("#([A-Z])")
        .matcher(template)
        .replaceAll(hole -> Matcher.quoteReplacement(of(hole.group(1).charAt(0), depth - 1)));
  }

  private String leaf(char kind) {
    return switch (kind) {
      case 'W' -> pick("i", "i", "n", "n", "3", "(-2)", "0");
      case 'M' -> pick("m", "m", "0.5", "2.25");
      case 'F' -> pick("f", "f", "2e0");
      case 'S' -> pick("s", "s", "'a'", "'-'", "'it''s'");
      case 'B' -> pick("b", "b", "true", "false");
      case 'D' -> pick("d", "d", "date '2024-03-04'");
      default -> pick("t", "t", "timestamp '2024-01-31 12:00:00'");
    };
  }

  private String anyKind() {
    return pick(
        "coalesce(#X, #X)",
        "nullif(#X, #X)",
        "least(#X, #X)",
        "greatest(#X, #X, #X)",
        "case when #B then #X end",
        "case when #B then #X when #B then #X else #X end",
        "case i when 1 then #X when 2 then #X else #X end");
  }

  private String branch(char kind) {
    String unit =
        "'" + pick("second", "minute", "hour", "day", "week", "month", "quarter", "year") + "'";
    String same = "#" + pick("W", "M", "F", "S", "D", "T");
    return switch (kind) {
      case 'W' ->
          pick(
              "(#W + #W)",
              "(#W - #W)",
              "(#W * i)",
              "(#W % nullif(#W, 0))",
              "abs(#W)",
              "(- #W)",
              "length(#S)",
              "year(#D)",
              "month(#T)",
              "day(#T)",
              "hour(#T)",
              "epoch_ms(date_trunc('second', #T))",
              "date_diff(" + unit + ", #T, #T)",
              "date_diff(" + unit + ", #D, #D)",
              "(#D - #D)",
              "cast(#M as bigint)",
              "cast(#F as bigint)",
              "try_cast(#W as integer)",
              "cast(#B as integer)",
              "round(#W, -1)");
      case 'M' ->
          pick(
              "(#M + #M)",
              "(#M - #W)",
              "(m * #M)",
              "(#M * i)",
              "abs(#M)",
              "round(#M)",
              "round(#M, 1)",
              "floor(#M)",
              "ceil(#M)",
              "try_cast(#M as decimal(6,1))",
              "try_cast(#W as decimal(8,2))",
              "cast(f as decimal(12,2))");
      case 'F' ->
          pick(
              "(#F + #W)",
              "(#F * f)",
              "(#F - #F)",
              "(#W / nullif(#W, 0))",
              "(m / nullif(#F, 0))",
              "abs(#F)",
              "round(#F)",
              "round(#F, 1)",
              "floor(#F)",
              "ceil(#F)",
              "cast(#W as double)");
      case 'S' ->
          pick(
              "lower(#S)",
              "upper(#S)",
              "trim(#S)",
              "trim(#S, 'a')",
              "substr(#S, i)",
              "substr(#S, i % 2, 2)",
              "substr(#S, 2, i)",
              "replace(#S, #S, #S)",
              "lpad(#S, i, 'xy')",
              "split_part(#S, #S, i)",
              "(#S || #S)",
              "(#S || #W)",
              "regexp_extract(#S, '([a-c])(.)', 2)",
              "regexp_replace(#S, '[an]+', '<\\0>')",
              "regexp_replace(#S, 'a', '', 'g')",
              "cast(m as varchar)",
              "cast(#D as varchar)");
      case 'B' ->
          pick(
              "(#B and #B)",
              "(#B or #B)",
              "(not #B)",
              "(" + same + " " + pick("=", "!=", "<", "<=", ">", ">=") + " " + same + ")",
              "(#W < #M)",
              "(#D >= #T)",
              "(" + same + " is null)",
              "(" + same + " is distinct from " + same + ")",
              "(" + same + " between " + same + " and " + same + ")",
              "(#W in (1, 2, #W))",
              "(#W not in (0, 5, null))",
              "(#S like '%a_')",
              "(#S not like #S)");
      case 'D' ->
          pick(
              "cast(#T as date)",
              "(#D + i)",
              "(#D - 1)",
              "cast(date_trunc(" + unit + ", #D) as date)");
      default ->
          pick(
              "date_trunc(" + unit + ", #T)",
              "(#T + interval 7 day)",
              "(#T - interval 1 month)",
              "(#D + interval 1 year)",
              "(#T + interval (i) hour)",
              "cast(#D as timestamp)");
    };
  }
}
