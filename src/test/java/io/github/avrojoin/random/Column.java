package io.github.avrojoin.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column of a table or a result.
 *
 * @param nulls the percentage of nulls; with none, the formats that can say so have it required
 * @param variety how many different values there are, or 0 for any
 */
record Column(String name, Type type, int nulls, int variety) {
  Column(String name, Type type) {
    this(name, type, 10, 9);
  }

  /** Columns of any types, which only formats with a schema may have nested. */
  static List<Column> random(Dice dice, String prefix, boolean nested) {
    List<Type> types = Stream.of(Type.values()).filter(type -> nested || !type.isNested()).toList();
    return IntStream.range(0, dice.between(2, 6))
        .mapToObj(
            i ->
                new Column(
                    prefix + "_" + i,
                    dice.percent(20) ? Type.STRING : dice.oneOf(types),
                    dice.pick(0, 0, 10, 10, 30, 95),
                    dice.pick(0, 0, 3, 40)))
        .toList();
  }

  static String names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(joining(","));
  }

  static List<Column> scalars(List<Column> columns) {
    return columns.stream().filter(column -> !column.type.isNested()).toList();
  }

  Object value(Dice dice) {
    return dice.percent(nulls) ? null : type.value(dice, variety);
  }

  String avro() {
    String json = type.avro.replace("%s", "R" + name);
    return name + ":" + (nulls == 0 ? json : "['null'," + json + "]");
  }
}
