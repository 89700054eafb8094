package io.github.avrojoin.random;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** A column's type, as each program spells it, and its values. */
enum Type {
  INT("integer", "int", "int", "'int'"),
  LONG("bigint", "long", "bigint", "'long'"),
  DECIMAL(
      "decimal(9,2)",
      "decimal(9,2)",
      "decimal(9,2)",
      "{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}"),
  WIDE(
      "decimal(30,4)",
      "decimal(30,4)",
      "decimal(30,4)",
      "{'type':'bytes','logicalType':'decimal','precision':30,'scale':4}"),
  DOUBLE("double", "double", "double", "'double'"),
  BOOLEAN("boolean", "boolean", "boolean", "'boolean'"),
  STRING("varchar", "string", "string", "'string'"),
  DATE("date", "date", "date", "{'type':'int','logicalType':'date'}"),
  TIMESTAMP(
      "timestamp",
      "local-timestamp",
      "timestamp",
      "{'type':'long','logicalType':'local-timestamp-micros'}"),
  LIST("bigint[]", "", "array<bigint>", "{'type':'array','items':['null','long']}"),
  MAP("map(varchar, bigint)", "", "map<string,bigint>", "{'type':'map','values':['null','long']}"),
  RECORD(
      "struct(n bigint, tags varchar[])",
      "",
      "struct<n:bigint,tags:array<string>>",
      "{'type':'record','name':'%s','fields':[{'name':'n','type':['null','long']},{'name':'tags','type':['null',{'type':'array','items':['null','string']}]}]}");

  static final List<Type> EXACT = List.of(INT, LONG, DECIMAL, WIDE);

  /** None looks like a number or a time, so untyped text has the order of a string. */
  private static final List<String> WORDS =
      List.of(
          "a",
          "ab",
          "B",
          "Zoë",
          "東京",
          "😀",
          "ｚ",
          "say \"hi\"",
          "it's",
          "x,y",
          "x\ty",
          "two\nlines",
          "back\\slash",
          " padded ",
          "<&>");

  private static final LocalDateTime START = LocalDateTime.of(2024, 2, 28, 23, 59, 50);

  final String sql;
  final String option;
  final String orc;
  final String avro;

  Type(String sql, String option, String orc, String avro) {
    this.sql = sql;
    this.option = option;
    this.orc = orc;
    this.avro = avro;
  }

  boolean isNested() {
    return option.isEmpty();
  }

  boolean isNumber() {
    return EXACT.contains(this) || this == DOUBLE;
  }

  /** A different value for each number. Most are equal across the types of numbers. */
  Object key(int n) {
    return switch (this) {
      case INT -> n - 3;
      case LONG -> n % 7 == 6 ? (1L << 40) + n : n - 3L;
      case DECIMAL -> BigDecimal.valueOf(100L * (n - 3) + (n % 5 == 4 ? 25 : 0), 2);
      case WIDE ->
          BigDecimal.valueOf(n - 3)
              .add(n % 4 == 1 ? BigDecimal.TEN.pow(22) : BigDecimal.ZERO)
              .setScale(4);
      case DOUBLE -> (n - 3) / 4.0;
      case STRING ->
          WORDS.get(n % WORDS.size())
              + (n % 11 == 5 ? "-".repeat(40) : "")
              + "k"
              + n / WORDS.size();
      case DATE -> LocalDate.ofEpochDay(n - 3);
      case TIMESTAMP -> START.plusSeconds(n);
      default -> throw new IllegalStateException(this + " is no key");
    };
  }

  /** One of so many values, which repeat, or any value if that is 0. */
  Object value(Dice dice, int variety) {
    if (variety > 0 && !isNested() && this != BOOLEAN) {
      return key(dice.below(variety));
    }
    return switch (this) {
      case INT -> (int) dice.within(1_000_000_000);
      case LONG -> dice.within(1L << dice.between(1, 61));
      case DECIMAL -> BigDecimal.valueOf(dice.within(999_999_999), 2);
      case WIDE ->
          BigDecimal.valueOf(dice.within(1L << 62), 4)
              .multiply(BigDecimal.valueOf(dice.pick(1L, 7L, 99_999_999_977L)));
      // Eighths add up exactly in any order.
      case DOUBLE -> dice.within(1L << 32) / 8.0;
      case BOOLEAN -> dice.percent(50);
      case STRING -> text(dice);
      case DATE -> LocalDate.ofEpochDay(dice.within(20_000));
      case TIMESTAMP -> START.plus(dice.within(1L << 50), ChronoUnit.MICROS);
      case LIST -> list(dice, i -> LONG.value(dice, 9));
      case MAP -> {
        Map<String, Object> map = new TreeMap<>();
        list(dice, i -> LONG.value(dice, 9)).forEach(item -> map.put(dice.oneOf(WORDS), item));
        yield map;
      }
      case RECORD -> {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("n", dice.percent(20) ? null : LONG.value(dice, 9));
        fields.put("tags", dice.percent(20) ? null : list(dice, i -> dice.oneOf(WORDS)));
        yield fields;
      }
    };
  }

  private static String text(Dice dice) {
    String words = dice.oneOf(WORDS) + dice.oneOf(WORDS) + dice.below(1000);
    return dice.below(60) == 0 ? words.repeat(dice.pick(10, 30, 100, 1200)) : words;
  }

  private static List<Object> list(Dice dice, IntFunction<Object> item) {
    List<Object> items = new ArrayList<>();
    for (int i = dice.percent(1) ? 70 : dice.below(4); i > 0; i--) {
      items.add(dice.percent(15) ? null : item.apply(i));
    }
    return items;
  }

  /** A constant that both programs read alike. */
  String literal(Object value) {
    return switch (this) {
      case STRING -> "'" + value.toString().replace("'", "''") + "'";
      case DATE, TIMESTAMP -> sql + " '" + Cells.text(value).replace('T', ' ') + "'";
      default -> Cells.text(value);
    };
  }
}
