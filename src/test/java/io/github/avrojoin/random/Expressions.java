package io.github.avrojoin.random;

import java.util.List;

/** Small expressions that avrojoin and DuckDB both take, and that never fail. */
final class Expressions {
  private Expressions() {}

  /** A computed column. */
  record Computed(String sql, Type type) {}

  static Computed value(Dice dice, List<Column> columns) {
    Column column = dice.oneOf(columns);
    Type type = column.type();
    Computed template =
        switch (type) {
          case INT, LONG ->
              new Computed(dice.pick("# % 7", "# + 1", "coalesce(#, 0)", "abs(#)"), type);
          case DECIMAL, WIDE, DOUBLE ->
              new Computed(dice.pick("# * 2", "# - 1", "coalesce(#, 0)", "-#"), type);
          case BOOLEAN -> new Computed("not #", type);
          case STRING ->
              dice.pick(
                  new Computed("upper(#)", type),
                  new Computed("# || '!'", type),
                  new Computed("substr(#, 1, 2)", type),
                  new Computed("contains(#, 'ab')", Type.BOOLEAN),
                  new Computed("length(#)", Type.LONG));
          case DATE, TIMESTAMP -> new Computed(dice.pick("year(#)", "day(#)"), Type.LONG);
          case RECORD -> new Computed("#.n", Type.LONG);
          case MAP -> new Computed("#['a']", Type.LONG);
          case LIST ->
              dice.pick(
                  new Computed("# is null", Type.BOOLEAN),
                  new Computed("contains(#, 2)", Type.BOOLEAN),
                  new Computed("#[" + dice.between(-3, 3) + "]", Type.LONG));
        };
    String sql = template.sql().replace("#", column.name());
    return new Computed(
        dice.percent(25) ? "case when " + test(dice, columns) + " then " + sql + " end" : sql,
        template.type());
  }

  static String condition(Dice dice, List<Column> columns) {
    String first = test(dice, columns);
    return dice.percent(50)
        ? first
        : first + dice.pick(" or ", " or ", " and ", " or not ") + "(" + test(dice, columns) + ")";
  }

  private static String test(Dice dice, List<Column> columns) {
    Column column = dice.oneOf(columns);
    Type type = column.type();
    if (type.isNested() || dice.percent(15)) {
      return column.name() + dice.pick(" is null", " is not null", " is not null");
    }
    if (type == Type.BOOLEAN) {
      return dice.pick("", "not ") + column.name();
    }
    if (type == Type.STRING && dice.percent(30)) {
      return column.name()
          + dice.pick(" like ", " not like ")
          + dice.pick("'%a%'", "'a_%'", "'%0'");
    }
    String constant = type.literal(type.key(dice.below(Math.max(9, column.variety()))));
    return dice.percent(15)
        ? column.name()
            + dice.pick(" in (", " not in (")
            + constant
            + ", "
            + type.literal(type.key(dice.below(3)))
            + ")"
        : column.name()
            + dice.pick(" = ", " <> ", " < ", " <= ", " > ", " >= ", " >= ", " is distinct from ")
            + constant;
  }
}
