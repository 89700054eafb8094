package io.github.avrojoin.key;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.value.Numbers;
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.words.Words;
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
              Words.quote(text)));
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
              Words.quote(text)));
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
      Schema record, int field, boolean untyped, Spelling spelling, Consumer<Message> warnings) {
    Schema type = record.getFields().get(field).schema();
    Span in = new Span();
    if (operator.endsWith("null")) {
      int nullIndex = type.isUnion() && type.isNullable() ? type.getIndexNamed("null") : -1;
      boolean wanted = operator.equals("null");
      return row ->
          (nullIndex < 0 ? type.isNullable() : row.from(field, in).takeInt() == nullIndex)
              == wanted;
    }
    Domain domain =
        Domain.of(type)
            .orElseThrow(
                () ->
                    Problem.invalid(
                        Message.of(
                            "--where cannot compare {}, which is {}.",
                            Words.quote(column),
                            Types.describe(type))));
    Schema number =
        untyped && !quoted && Numbers.isPlain(Span.of(value)) ? Types.named("long") : null;
    Span constant =
        constant(domain == Domain.TEXT ? number : Types.valueBranches(type).get(0), spelling);
    PartEncoder encoder =
        PartEncoder.of(
            type,
            List.of(),
            untyped && TimestampText.matches(value)
                ? new TimestampText(value)
                : PartEncoder.ofText(new KeyColumn(List.of(), Looseness.EXACT, number, spelling)));
    boolean unequal = operator.equals("!=") || operator.equals("<>");
    boolean below = unequal || operator.startsWith("<");
    boolean above = unequal || operator.startsWith(">");
    boolean equal = !unequal && operator.endsWith("=");
    Bytes cell = new Bytes();
    AtomicBoolean warned = new AtomicBoolean();
    return row -> {
      cell.clear();
      encoder.encode(row.from(field, in), cell);
      int tag = cell.array()[0];
      if (tag == KeyBytes.NULL || (number != null && tag == KeyBytes.TEXT)) {
        if (tag != KeyBytes.NULL && !warned.get()) {
          String text = KeyBytes.describePart(cell.array(), 0, Domain.TEXT);
          // Among codes such as 5 and A1, a test for equality has only one reading.
          if (below != above || Numbers.isDecorated(text)) {
            warned.set(true);
            warnings.accept(noNumber(text, unequal, spelling));
          }
        }
        // Text that is no number differs from every number, but is neither above nor below one.
        return tag != KeyBytes.NULL && unequal;
      }
      int order = in.set(cell).compareWith(constant);
      return order < 0 ? below : order > 0 ? above : equal;
    };
  }

  private Message noNumber(String cell, boolean kept, Spelling spelling) {
    return Message.of(
        "--where {}{} the cells that are no number, such as {}. Name their pattern with {}, or with"
            + " --null if they mean no value; quote the value to compare as text.",
        Words.quote(column + " " + operator + " " + value),
        kept ? " keeps" : " leaves out",
        Words.quote(cell),
        spelling.option("number-format"));
  }

  /** The value as a key. It may be written plainly, or as the table writes such values. */
  private Span constant(@Nullable Schema type, Spelling spelling) {
    for (Spelling tried : List.of(Spelling.PLAIN, spelling)) {
      Bytes key = new Bytes();
      PartEncoder.ofText(new KeyColumn(List.of(), Looseness.EXACT, type, tried))
          .encode(Span.of(value), key);
      if (type == null
          || key.array()[0] != KeyBytes.TEXT
          || Domain.of(type).equals(Optional.of(Domain.BYTES))) {
        return key.span();
      }
    }
    throw Problem.invalid(
        Message.of(
            "--where cannot compare {} with {}, which is not of type {}.",
            Words.quote(column),
            Words.quote(value),
            Types.describe(requireNonNull(type))));
  }
}
