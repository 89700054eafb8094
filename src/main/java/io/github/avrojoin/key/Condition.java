package io.github.avrojoin.key;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.NullTests;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.value.Numbers;
import io.github.avrojoin.value.ValueFormat;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A filter on rows, as it was typed: {@code COL OP VALUE}, {@code COL is null} or {@code COL is not
 * null}.
 *
 * @param quoted whether the value stood in quotes, which makes it text
 */
public record Condition(String column, String operator, String value, boolean quoted)
    implements Serializable {
  private static final String NAME = "\\s*(\"[^\"]+\"|`[^`]+`|[^<>=!]+?)";
  private static final Pattern NULL_TEST =
      Pattern.compile(NAME + "\\s+is\\s+(not\\s+)?null\\s*", Pattern.CASE_INSENSITIVE);
  private static final Pattern COMPARISON =
      Pattern.compile(NAME + "\\s*(<=|>=|!=|<>|==|=|<|>)\\s*([^\\s<>=].*?)\\s*", Pattern.DOTALL);
  private static final Pattern QUOTED = Pattern.compile("'((?:[^']|'')*+)'|\"((?:[^\"]|\"\")*+)\"");
  private static final Pattern SECOND_CONDITION =
      Pattern.compile("\\s(and|or)\\s.*([<>=]|\\sis\\s)", Pattern.CASE_INSENSITIVE);

  public static Condition parse(String text) {
    Matcher test = NULL_TEST.matcher(text);
    Matcher comparison = COMPARISON.matcher(text);
    boolean compares = comparison.matches();
    Matcher quoted = QUOTED.matcher(compares ? comparison.group(3) : "");
    if (!quoted.matches() && SECOND_CONDITION.matcher(text).find()) {
      throw Problem.invalid(
          Message.of(
              "--where {} holds more than one condition. Give --where once for each; all must"
                  + " hold.",
              Display.quote(text)));
    }
    if (test.matches()) {
      return new Condition(
          unquoteName(test.group(1)), test.group(2) == null ? "null" : "not null", "", false);
    }
    if (!compares) {
      throw Problem.invalid(
          Message.of(
              "--where {} is not COLUMN OP VALUE with one of = != < <= > >=, nor COLUMN is [not]"
                  + " null.",
              Display.quote(text)));
    }
    String value = comparison.group(3);
    if (quoted.matches()) {
      String quote = value.substring(0, 1);
      value = value.substring(1, value.length() - 1).replace(quote + quote, quote);
    }
    return new Condition(
        unquoteName(comparison.group(1)), comparison.group(2), value, quoted.matches());
  }

  /** The same condition, with its column's exact name. */
  public Condition on(String exactName) {
    return new Condition(exactName, operator, value, quoted);
  }

  private static String unquoteName(String name) {
    return name.matches("\".+\"|`.+`") ? name.substring(1, name.length() - 1) : name;
  }

  /**
   * The test for one field of a record, for one thread. It compares by the field's type, and warns
   * once if it cannot read a cell as the number that it may be.
   */
  public Predicate<Row> compile(
      Schema record,
      int field,
      boolean untyped,
      ValueFormat valueFormat,
      Consumer<Message> warnings) {
    Schema type = record.getFields().get(field).schema();
    ByteSlice in = new ByteSlice();
    if (operator.endsWith("null")) {
      Predicate<Row> isNull = NullTests.of(record, field);
      return operator.equals("null") ? isNull : isNull.negate();
    }
    KeyDomain domain =
        KeyDomain.of(type)
            .orElseThrow(
                () ->
                    Problem.invalid(
                        Message.of(
                            "--where cannot compare {}, which is {}.",
                            Display.quote(column),
                            Types.describe(type))));
    Schema number =
        untyped && !quoted && Numbers.isPlain(ByteSlice.of(value)) ? Types.named("long") : null;
    ByteSlice constant =
        constant(domain == KeyDomain.TEXT ? number : Types.valueBranches(type).get(0), valueFormat);
    PartEncoder encoder =
        PartEncoder.of(
            type,
            List.of(),
            untyped && TimestampText.matches(value)
                ? new TimestampText(value)
                : PartEncoder.ofText(
                    new KeyColumn(List.of(), KeyNormalization.EXACT, number, valueFormat)));
    boolean unequal = operator.equals("!=") || operator.equals("<>");
    boolean below = unequal || operator.startsWith("<");
    boolean above = unequal || operator.startsWith(">");
    boolean equal = !unequal && operator.endsWith("=");
    ByteBuilder cell = new ByteBuilder();
    AtomicBoolean warned = new AtomicBoolean();
    return row -> {
      cell.clear();
      encoder.encode(row.from(field, in), cell);
      int tag = cell.array()[0];
      if (tag == KeyBytes.NULL || (number != null && tag == KeyBytes.TEXT)) {
        if (tag != KeyBytes.NULL && !warned.get()) {
          String text = KeyBytes.describePart(cell.array(), 0, KeyDomain.TEXT);
          // Among codes such as 5 and A1, a test for equality has only one reading.
          if (below != above || Numbers.isDecorated(text)) {
            warned.set(true);
            warnings.accept(noNumber(text, unequal, valueFormat));
          }
        }
        // Text that is no number differs from every number, but is neither above nor below one.
        return tag != KeyBytes.NULL && unequal;
      }
      int order = in.set(cell).compareWith(constant);
      return order < 0 ? below : order > 0 ? above : equal;
    };
  }

  private Message noNumber(String cell, boolean kept, ValueFormat valueFormat) {
    return Message.of(
        "--where {}{} the cells that are no number, such as {}. Name their pattern with {}, or with"
            + " --null if they mean no value; quote the value to compare as text.",
        Display.quote(column + " " + operator + " " + value),
        kept ? " keeps" : " leaves out",
        Display.quote(cell),
        valueFormat.option("number-format"));
  }

  /** The value as a key. It may be written plainly, or as the table writes such values. */
  private ByteSlice constant(@Nullable Schema type, ValueFormat valueFormat) {
    for (ValueFormat tried : List.of(ValueFormat.PLAIN, valueFormat)) {
      ByteBuilder key = new ByteBuilder();
      PartEncoder.ofText(new KeyColumn(List.of(), KeyNormalization.EXACT, type, tried))
          .encode(ByteSlice.of(value), key);
      if (type == null
          || key.array()[0] != KeyBytes.TEXT
          || KeyDomain.of(type).equals(Optional.of(KeyDomain.BYTES))) {
        return key.slice();
      }
    }
    throw Problem.invalid(
        Message.of(
            "--where cannot compare {} with {}, which is not of type {}.",
            Display.quote(column),
            Display.quote(value),
            Types.describe(requireNonNull(type))));
  }
}
