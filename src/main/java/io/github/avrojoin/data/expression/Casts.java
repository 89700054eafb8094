package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.ValueType.Family;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.AnyTime;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes the types of terms, as asked or as their neighbours need. */
public final class Casts {
  private static final Map<String, String> SQL_NAMES =
      Map.of(
          "varchar", "string", "text", "string", "integer", "int", "bigint", "long", "bool",
          "boolean");

  private Casts() {}

  static Term cast(List<Term> arguments, boolean nullOnFailure) {
    String name = arguments.get(1).requireConstant("A type").toString();
    ValueType target;
    try {
      target = ValueType.named(SQL_NAMES.getOrDefault(name.toLowerCase(Locale.ROOT), name));
    } catch (Problem e) {
      throw new Mistake(
          "There is no type "
              + Display.quote(name)
              + ". Known are string, boolean, int, long, float, double, decimal(P,S), bytes, uuid,"
              + " date, time, timestamp and local-timestamp, and varchar, integer and bigint.");
    }
    Term.Unary conversion = conversion(arguments.get(0).type(), target);
    return arguments
        .get(0)
        .map(
            target,
            !nullOnFailure
                ? conversion
                : value -> {
                  try {
                    return conversion.apply(value);
                  } catch (ValueFault fault) {
                    return null;
                  }
                });
  }

  public static Term to(Term term, ValueType target) {
    return term.type().schema().equals(target.schema())
        ? term.retyped(target)
        : term.map(target, conversion(term.type(), target));
  }

  static Term asBoolean(Term term) {
    return require(
        term, ValueType.BOOLEAN, term.type().family() == Family.BOOLEAN, "true or false");
  }

  static Term asWhole(Term term) {
    if (term.type().isComputed()) {
      return term.map(ValueType.LONG, value -> NumberCasts.whole((BigDecimal) value));
    }
    return require(term, ValueType.LONG, term.type().family() == Family.WHOLE, "a whole number");
  }

  /**
   * A single value stands for its text. The JSON of a nested one, or the base64 of bytes, must be
   * asked for.
   */
  static Term asText(Term term) {
    if (Types.valueBranches(term.type().schema()).stream()
        .anyMatch(
            branch ->
                Kind.of(branch).isNested() || ValueType.of(branch).family() == Family.BYTES)) {
      throw new Mistake(
          "This needs text, not "
              + term.type()
              + ". For the text that is printed for it, use cast(... as varchar).");
    }
    return term.type().family() == Family.TEXT ? term : to(term, ValueType.STRING);
  }

  /** A number as it is, and untyped text as an exact one. */
  public static Term asNumber(Term term) {
    return term.type().kind().isNumber()
        ? term
        : require(
            term, term.type().adapts() ? ValueType.COMPUTED : ValueType.INT, false, "a number");
  }

  /** A date or a timestamp as a timestamp, and untyped text as whichever it is. */
  static Term asTimestamp(Term term) {
    if (term.type().adapts()) {
      return term.map(ValueType.TIMESTAMP, anyTime(term.type()));
    }
    return term.type().family() == Family.TIMESTAMP
        ? term
        : require(term, ValueType.TIMESTAMP, term.type().isMoment(), "a date or a timestamp");
  }

  private static Term require(Term term, ValueType target, boolean fits, String wanted) {
    if (!fits && !term.type().adapts() && term.type().family() != Family.NULL) {
      throw new Mistake(
          "This needs " + wanted + ", not " + term.type() + ". Change it with cast(... as TYPE).");
    }
    return to(term, target);
  }

  private static Term.Unary anyTime(ValueType text) {
    AnyTime times = new AnyTime(text.valueFormat());
    return reading(times::read);
  }

  private static Term.Unary reading(Function<ByteSlice, @Nullable Object> reader) {
    return text -> {
      try {
        return reader.apply(ByteSlice.of((String) text));
      } catch (BadValueException e) {
        throw ValueFault.unreadable(text, e);
      }
    };
  }

  /** What SQL's cast does to a value. It may round, and throws for what does not fit. */
  static Term.Unary conversion(ValueType from, ValueType to) {
    if (from.family() == Family.NULL || from.schema().equals(to.schema())) {
      return value -> value;
    }
    if (to.kind() == Kind.STRING) {
      return from.family() == Family.TEXT ? value -> value : Values.printer(from.schema())::apply;
    }
    if (from.family() == Family.TEXT && to.family() != Family.NESTED) {
      return fromText(from, to);
    }
    boolean numeric =
        Stream.of(from, to)
            .allMatch(type -> type.kind().isNumber() || type.family() == Family.BOOLEAN);
    if (numeric) {
      return NumberCasts.between(from, to);
    }
    if (from.isMoment() && to.family() == Family.DATE) {
      return value -> value instanceof LocalDateTime moment ? moment.toLocalDate() : value;
    }
    if (from.isMoment() && to.family() == Family.TIMESTAMP) {
      return value ->
          fitted(value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value, to);
    }
    if ((from.family() == Family.TIMESTAMP || from.family() == Family.TIME)
        && to.family() == Family.TIME) {
      return value ->
          fitted(
                  value instanceof LocalTime time
                      ? time.atDate(LocalDate.EPOCH)
                      : ((LocalDateTime) value).with(LocalDate.EPOCH),
                  to)
              .toLocalTime();
    }
    if (from.family() == Family.BYTES && to.family() == Family.BYTES) {
      return value -> {
        if (to.kind() != Kind.BYTES
            && ((Key) value).slice().length() != to.schema().getFixedSize()) {
          throw new ValueFault(
              Display.count(((Key) value).slice().length(), "byte") + " do not fit " + to);
        }
        return value;
      };
    }
    throw new Mistake("A value of type " + from + " cannot become " + to + ".");
  }

  private static Term.Unary fromText(ValueType from, ValueType to) {
    if (to.kind() == Kind.BIG_DECIMAL) {
      return reading(text -> Numbers.exact(text, from.valueFormat()));
    }
    if (to.family() == Family.DATE) {
      AnyTime times = new AnyTime(from.valueFormat());
      return reading(text -> times.read(text).toLocalDate());
    }
    Parser parser = Parsers.of(to.schema(), from.valueFormat());
    Values.Decoder decoder = Values.decoder(to.schema());
    ByteBuilder parsed = new ByteBuilder();
    return reading(
        text -> {
          parsed.clear();
          parser.parse(text, parsed);
          return decoder.take(parsed.slice());
        });
  }

  /** The time without the digits that a type lacks. */
  static LocalDateTime fitted(LocalDateTime moment, ValueType type) {
    long perSecond = Values.perSecond(type.schema());
    try {
      return Values.moment(Values.units(moment, perSecond), perSecond);
    } catch (ArithmeticException e) {
      throw new ValueFault(moment + " is too far off for " + type);
    }
  }

  /** A column as the untyped text that it was read from. */
  static Term asCell(Term column) {
    return asText(column)
        .retyped(
            new ValueType(Types.STRING, ValueType.Typing.UNTYPED, column.type().valueFormat()));
  }
}
