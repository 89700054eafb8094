package io.github.avrojoin.data.expression;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.data.value.ValueFormat;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * What {@code --where} takes: {@code COL OP VALUE} or {@code COL is [not] null}. It is shorthand
 * for an expression, in which neither the column nor the value needs quotes.
 *
 * @param text as it was typed
 * @param quoted whether the value stood in quotes, which makes it text
 */
public record WhereClause(
    String text, String column, String operator, String value, boolean quoted) {
  private static final String NAME = "\\s*(\"[^\"]+\"|`[^`]+`|[^<>=!]+?)";
  private static final Pattern NULL_TEST =
      Pattern.compile(NAME + "\\s+is\\s+(not\\s+)?null\\s*", Pattern.CASE_INSENSITIVE);
  private static final Pattern COMPARISON =
      Pattern.compile(NAME + "\\s*(<=|>=|!=|<>|==|=|<|>)\\s*([^\\s<>=].*?)\\s*", Pattern.DOTALL);
  private static final Pattern QUOTED = Pattern.compile("'((?:[^']|'')*+)'|\"((?:[^\"]|\"\")*+)\"");
  private static final Pattern SECOND_CONDITION =
      Pattern.compile("(?i)\\s(and|or)\\s.*([<>=]|\\s(is|like|between)\\s|\\sin\\s*\\()");
  private static final Pattern SQL =
      Pattern.compile(
          String.join(
              "|",
              "(?is)null",
              "(current_(date|time|timestamp)|localtimestamp|sysdate)\\b.*",
              "(date|time|timestamp)\\s*['\"].*",
              "interval\\s+['\\d].*",
              "case\\s.*\\send",
              "[a-z_][a-z_0-9]+\\(.*\\)(\\s*[-+*/].*)?",
              "'.*'.*",
              "\".*\".*",
              "`.*`",
              ".*\\|\\|.*",
              ".*::\\s*(int|bigint|long|double|float|decimal|date|time|varchar|text).*",
              "\\([-+*/%,.\\d\\s()]+\\)",
              "\\(\\s*('|select\\s).*",
              "[\\d.]+\\s+(and|or)\\s.*",
              ".*[-+]\\s*interval\\s.*"));
  private static final Pattern NUMBER = Pattern.compile("\\d+\\.?\\d*|\\.\\d+");

  public static WhereClause parse(String text) {
    Matcher test = NULL_TEST.matcher(text);
    Matcher comparison = COMPARISON.matcher(text);
    boolean compares = comparison.matches();
    boolean quoted = compares && QUOTED.matcher(comparison.group(3)).matches();
    if (!quoted && SECOND_CONDITION.matcher(text).find()) {
      throw Problem.invalid(
          Message.of(
              "--where {} holds more than one condition. Give --where once for each, and all must"
                  + " hold; or use --filter, which takes SQL.",
              Display.quote(text)));
    }
    if (test.matches()) {
      return new WhereClause(
          text,
          unquoteName(test.group(1)),
          test.group(2) == null ? "is null" : "is not null",
          "",
          false);
    }
    if (!compares) {
      throw Problem.invalid(
          Message.of(
              "--where {} is not COLUMN OP VALUE with one of = != < <= > >=, nor COLUMN is [not]"
                  + " null. For other SQL, use --filter.",
              Display.quote(text)));
    }
    String value = comparison.group(3);
    if (quoted) {
      String quote = value.substring(0, 1);
      value = value.substring(1, value.length() - 1).replace(quote + quote, quote);
    }
    return new WhereClause(
        text,
        unquoteName(comparison.group(1)),
        comparison.group(2).replace("==", "=").replace("<>", "!="),
        value,
        quoted);
  }

  private static String unquoteName(String name) {
    return name.matches("\".+\"|`.+`") ? name.substring(1, name.length() - 1) : name;
  }

  /**
   * The expression that it stands for, where {@code field} is its column. An untyped field is
   * compared as the text that it was read from, whatever its type.
   */
  public Expression bind(List<Column> columns, Node.Field field) {
    if (operator.endsWith("null")) {
      Node isNull = call(Builtin.IS_NULL, field);
      return new Expression(text, operator.equals("is null") ? isNull : call(Builtin.NOT, isNull));
    }
    Optional<BigDecimal> number = quoted ? Optional.empty() : asNumber(field.valueFormat());
    if (!quoted && number.isEmpty()) {
      requireConstant(columns);
    }
    Schema type = columns.get(field.position()).type();
    Expression condition =
        new Expression(
            text,
            field.untyped()
                ? ofCell(field, number)
                : ofValue(field, type, number.isPresent(), columns));
    requireNonNull(condition.filter(columns));
    return condition;
  }

  private void requireConstant(List<Column> columns) {
    boolean isColumn = namesColumn(value, columns) && !value.matches("(?i)true|false");
    if (isColumn || SQL.matcher(value).matches() || isArithmetic(columns)) {
      throw Problem.invalid(
          Message.of(
              "--where compares with one constant, and {} is {}. Use --filter for that, or put the"
                  + " value in quotes to mean the text.",
              Display.quote(value),
              isColumn ? "the name of a column" : "SQL"));
    }
  }

  private static boolean namesColumn(String name, List<Column> columns) {
    List<String> names = Column.names(columns);
    int holder = Names.find(name.replaceFirst("[.\\[].*", ""), names);
    return Names.find(name, names) >= 0
        || (holder >= 0 && Kind.of(Types.valueType(columns.get(holder).type())).isNested());
  }

  /** Digits around bare hyphens or slashes are dates, telephone numbers and other codes. */
  private boolean isArithmetic(List<Column> columns) {
    String bare = value.replaceAll("[()]", "").replaceFirst("^[-+]", "");
    List<String> operands =
        Stream.of(bare.split("[-+*/%]", -1))
            .map(String::strip)
            .filter(operand -> !NUMBER.matcher(operand).matches())
            .toList();
    if (!operands.isEmpty()) {
      return operands.stream()
          .allMatch(operand -> !operand.isEmpty() && namesColumn(operand, columns));
    }
    return bare.matches(".*[+*%\\s].*")
        || (Comparison.of(operator).orders() && bare.matches("(?!\\d{4}/\\d\\d$)[\\d.]+/[\\d.]+"));
  }

  /** The value may be written plainly, or as the table writes its numbers. */
  private Optional<BigDecimal> asNumber(ValueFormat valueFormat) {
    return written(ValueType.EXACT.schema(), ValueFormat.PLAIN)
        .or(() -> written(ValueType.EXACT.schema(), valueFormat))
        .map(BigDecimal::new);
  }

  /** The plain text of the value, if it is one of this type in this format. */
  private Optional<String> written(Schema type, ValueFormat valueFormat) {
    ByteBuilder encoded = new ByteBuilder();
    try {
      Parsers.of(type, valueFormat).parse(ByteSlice.of(value), encoded);
    } catch (BadValueException e) {
      return Optional.empty();
    }
    ByteBuilder plain = new ByteBuilder();
    Printers.of(type).print(encoded.slice(), plain);
    return Optional.of(plain.toString());
  }

  private Node ofCell(Node.Field field, Optional<BigDecimal> number) {
    Node cell = call(Builtin.AS_CELL, field);
    if (number.isPresent() && CellComparisons.timeOf(value, field.valueFormat(), false).isEmpty()) {
      return call(
          new Callee.CellTest(Comparison.of(operator)),
          cell,
          new Node.Literal(0, ValueType.EXACT.schema(), number.get().toPlainString()));
    }
    if (!quoted && Comparison.of(operator).orders() && Numbers.isDecorated(value)) {
      throw Problem.invalid(
          Message.of(
              "--where cannot read {} as a number. Write it plainly, like 1200.5, or put it in"
                  + " quotes to compare as text.",
              Display.quote(value)));
    }
    return !quoted && value.matches("(?i)true|false")
        ? compared(call(Builtin.LOWER, cell), value.toLowerCase(Locale.ROOT))
        : compared(cell, value);
  }

  private Node ofValue(Node.Field field, Schema type, boolean isNumber, List<Column> columns) {
    KeyDomain domain =
        KeyDomain.of(type)
            .orElseThrow(
                () ->
                    Problem.invalid(
                        Message.of(
                            "--where cannot compare {}, which is {}.",
                            Display.quote(column),
                            Types.describe(type))));
    List<Schema> branches = Types.valueBranches(type);
    if (domain == KeyDomain.TEXT
        && !branches.isEmpty()
        && isNumber
        && Comparison.of(operator).orders()) {
      throw Problem.invalid(
          Message.of(
              "--where {} has two readings, since {} is text, where 10 comes before 9. Put the"
                  + " value in quotes to compare as text, or use --filter with cast(... as"
                  + " double).",
              Display.quote(text),
              Display.quote(column)));
    }
    String widest =
        switch (domain) {
          case TEXT -> "string";
          case NUMBER -> "big-decimal";
          case FLOATING -> "double";
          default -> Display.of(domain).replace('_', '-');
        };
    Node own =
        branches.size() > 1
            ? call(
                Builtin.CAST,
                call(Builtin.CAST, field, Node.Literal.text(0, "string")),
                Node.Literal.text(0, widest))
            : field;
    return Stream.concat(
            Stream.of(value), written(Types.named(widest), field.valueFormat()).stream())
        .map(spelling -> compared(own, spelling))
        .filter(test -> compiles(test, columns))
        .findFirst()
        .orElseThrow(
            () ->
                Problem.invalid(
                    Message.of(
                        "--where cannot compare {} with {}, which is not of type {}.",
                        Display.quote(column),
                        Display.quote(value),
                        Types.describe(type))));
  }

  private static boolean compiles(Node test, List<Column> columns) {
    try {
      new Compiler(columns).compile(test);
      return true;
    } catch (Mistake unreadable) {
      return false;
    }
  }

  private Node compared(Node left, String constant) {
    return call(Comparison.of(operator), left, Node.Literal.text(0, constant));
  }

  private static Node call(Callee callee, Node... arguments) {
    return new Node.Call(0, callee, List.of(arguments));
  }
}
