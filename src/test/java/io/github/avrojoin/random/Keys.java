package io.github.avrojoin.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Keys of one or two columns, each made from a number. */
final class Keys {
  private Keys() {}

  static List<Column> random(Dice dice, String prefix) {
    return IntStream.range(0, dice.pick(1, 1, 2))
        .mapToObj(
            i ->
                new Column(
                    prefix + "key" + i,
                    dice.pick(
                        Type.INT,
                        Type.LONG,
                        Type.LONG,
                        Type.DECIMAL,
                        Type.WIDE,
                        Type.DOUBLE,
                        Type.STRING,
                        Type.STRING,
                        Type.STRING,
                        Type.DATE,
                        Type.TIMESTAMP),
                    dice.pick(0, 10, 10),
                    9))
        .toList();
  }

  /** Keys for another table, whose numbers may be of another type. */
  static List<Column> comparable(Dice dice, List<Column> keys, String prefix) {
    return IntStream.range(0, keys.size())
        .mapToObj(
            i ->
                new Column(
                    prefix + "key" + i,
                    Type.EXACT.contains(keys.get(i).type()) && dice.percent(40)
                        ? dice.oneOf(Type.EXACT)
                        : keys.get(i).type(),
                    dice.pick(0, 10, 10),
                    9))
        .toList();
  }

  /** Gives a row the key of this number, which no other number has. */
  static void set(Map<String, Object> row, List<Column> keys, int n) {
    for (int i = 0; i < keys.size(); i++) {
      row.put(
          keys.get(i).name(),
          keys.get(i).type().key(keys.size() == 1 ? n : i == 0 ? n / 3 : n % 3));
    }
  }

  /** Makes one part of a row's key null, if it may be. */
  static void blank(Dice dice, Map<String, Object> row, List<Column> keys) {
    Column key = dice.oneOf(keys);
    if (key.nulls() > 0) {
      row.put(key.name(), null);
    }
  }

  static String anyNull(List<Column> keys) {
    return keys.stream().map(key -> key.name() + " is null").collect(joining(" or ", "(", ")"));
  }

  static String option(List<Column> left, List<Column> right) {
    return IntStream.range(0, left.size())
        .mapToObj(i -> left.get(i).name() + "=" + right.get(i).name())
        .collect(joining(","));
  }

  /** The condition on tables that are called l and r. */
  static String meet(List<Column> left, List<Column> right, boolean nullsMatch) {
    return left.isEmpty()
        ? "true"
        : IntStream.range(0, left.size())
            .mapToObj(
                i ->
                    "l."
                        + left.get(i).name()
                        + (nullsMatch ? " is not distinct from r." : " = r.")
                        + right.get(i).name())
            .collect(joining(" and "));
  }
}
