package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.ValueType.Family;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.AnyTime;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.data.value.Times;
import io.github.avrojoin.data.value.ValueFormat;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Changes the types of terms, as asked or as their neighbours need. */
public final class Casts {
  private static final Map<String, String> SQL_NAMES =
      Map.of(
          "varchar", "string", "text", "string", "integer", "int", "bigint", "long", "bool",
          "boolean");

  /** Sets a row to the value, which is not null, of the same row of a vector of another type. */
  @FunctionalInterface
  interface Cast {
    void apply(Flat in, int row, Flat out);
  }

  /** Sets a row from text, or throws {@link BadValueException}. */
  @FunctionalInterface
  interface Reader {
    void read(ByteSlice text, int row, Flat out);
  }

  private Casts() {}

  static Term cast(List<Term> arguments, boolean nullOnFailure) {
    String name = arguments.get(1).requireText("A type");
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
    if (!nullOnFailure) {
      return to(arguments.get(0), target);
    }
    Cast cast = between(arguments.get(0).type(), target);
    return map(
        arguments.get(0),
        target,
        (in, row, out) -> {
          try {
            cast.apply(in, row, out);
          } catch (ValueFault fault) {
            out.setNull(row);
          }
        });
  }

  public static Term to(Term term, ValueType target) {
    ValueType from = term.type();
    if (holdAlike(from, target)) {
      return term.retyped(target);
    }
    if (target.kind() == Kind.DOUBLE
        && (from.family() == Family.WHOLE || from.family() == Family.DECIMAL)) {
      return Term.strict(List.of(term), target, NumberCasts.toDoubles(from));
    }
    Cast cast = between(from, target);
    return from.kind() == Kind.STRING && target.kind() == Kind.BIG_DECIMAL
        ? Term.strict(List.of(term), target, NumberCasts.parsing(from.valueFormat(), cast))
        : map(term, target, cast);
  }

  static Term map(Term term, ValueType target, Cast cast) {
    return Term.byRow(List.of(term), target, (in, row, out) -> cast.apply(in[0], row, out));
  }

  private static boolean holdAlike(ValueType from, ValueType to) {
    return from.schema().equals(to.schema())
        || switch (to.kind()) {
          case STRING -> from.kind() == Kind.STRING || from.kind() == Kind.UUID_TEXT;
          case LONG -> from.family() == Family.WHOLE;
          case BIG_DECIMAL -> from.kind() == Kind.BIG_DECIMAL;
          default -> false;
        };
  }

  static Term asBoolean(Term term) {
    return require(
        term, ValueType.BOOLEAN, term.type().family() == Family.BOOLEAN, "true or false");
  }

  static Term asWhole(Term term) {
    return term.type().isComputed()
        ? NumberCasts.whole(term)
        : require(term, ValueType.LONG, term.type().family() == Family.WHOLE, "a whole number");
  }

  /**
   * A single value stands for its text. The JSON of a nested one, or the base64 of bytes, must be
   * asked for.
   */
  public static Term asText(Term term) {
    if (Types.valueBranches(term.type().schema()).stream()
        .anyMatch(
            branch ->
                Kind.of(branch).isNested() || ValueType.of(branch).family() == Family.BYTES)) {
      throw new Mistake(
          "This needs text, not "
              + term.type()
              + ". For the text that is printed for it, use cast(... as varchar).");
    }
    return to(term, ValueType.STRING);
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
      AnyTime times = new AnyTime(term.type().valueFormat());
      Moments moments = new Moments(ValueType.TIMESTAMP);
      return map(
          term,
          ValueType.TIMESTAMP,
          reading(
              term.type(), (text, row, out) -> out.longs[row] = moments.units(times.read(text))));
    }
    return term.type().family() == Family.TIMESTAMP
        ? term
        : require(term, ValueType.TIMESTAMP, term.type().isMoment(), "a date or a timestamp");
  }

  /** The same as something that {@link Exacts} reads as seconds, with no digit lost. */
  static Term asSeconds(Term term) {
    if (term.type().adapts()) {
      AnyTime times = new AnyTime(term.type().valueFormat());
      Exacts seconds = new Exacts(ValueType.EXACT);
      return map(
          term,
          ValueType.EXACT,
          reading(
              term.type(),
              (text, row, out) -> {
                Instant time = times.read(text).toInstant(ZoneOffset.UTC);
                if (time.getNano() != 0 || !seconds.trySet(out, row, time.getEpochSecond(), 0)) {
                  seconds.set(out, row, Times.seconds(time));
                }
              }));
    }
    if (term.type().family() != Family.DATE) {
      return asTimestamp(term);
    }
    return Term.strict(
        List.of(term),
        ValueType.LONG,
        (in, out) -> {
          long[] days = in[0].longs;
          long[] seconds = out.longs;
          for (int row = 0, count = out.size(); row < count; row++) {
            seconds[row] = days[row] * Moments.SECONDS_PER_DAY;
          }
        });
  }

  private static Term require(Term term, ValueType target, boolean fits, String wanted) {
    if (!fits && !term.type().adapts() && term.type().family() != Family.NULL) {
      throw new Mistake(
          "This needs " + wanted + ", not " + term.type() + ". Change it with cast(... as TYPE).");
    }
    return to(term, target);
  }

  private static Cast reading(ValueType from, Reader reader) {
    ByteSlice text = new ByteSlice();
    Cast printing = holdAlike(from, ValueType.STRING) ? null : printing(from);
    Flat printed = new Flat();
    return (in, row, out) -> {
      if (printing != null) {
        printing.apply(in, row, printed.reset(in.size(), false));
      }
      Flat texts = printing == null ? in : printed;
      try {
        reader.read(texts.get(row, text), row, out);
      } catch (BadValueException e) {
        throw ValueFault.unreadable(texts.get(row, text), e);
      }
    };
  }

  /** Gives a value's text as CSV has it. */
  private static Cast printing(ValueType from) {
    FieldCodec codec = new FieldCodec(from.schema());
    Printer printer = Printers.of(from.schema());
    ByteBuilder encoded = new ByteBuilder();
    ByteSlice value = new ByteSlice();
    return (in, row, out) -> {
      encoded.clear();
      codec.encode(in, row, encoded);
      printer.print(value.set(encoded), out.start(row));
      out.end(row);
    };
  }

  /** What SQL's cast does to a value. It may round, and throws for what does not fit. */
  static Cast between(ValueType from, ValueType to) {
    if (from.family() == Family.NULL || holdAlike(from, to)) {
      return (in, row, out) -> out.copy(row, in, row);
    }
    if (to.kind() == Kind.STRING) {
      return printing(from);
    }
    if (from.family() == Family.TEXT && to.family() != Family.NESTED) {
      return reading(from, reader(from.valueFormat(), to));
    }
    if (Stream.of(from, to)
        .allMatch(type -> type.kind().isNumber() || type.family() == Family.BOOLEAN)) {
      return NumberCasts.between(from, to);
    }
    if ((from.isMoment() && to.isMoment())
        || ((from.family() == Family.TIMESTAMP || from.family() == Family.TIME)
            && to.family() == Family.TIME)) {
      Moments source = new Moments(from);
      Moments target = new Moments(to);
      return (in, row, out) -> out.longs[row] = target.converted(in.longs[row], source);
    }
    if (from.family() == Family.BYTES && to.family() == Family.BYTES) {
      return (in, row, out) -> {
        int length = in.ends[row] - in.starts[row];
        if (to.kind() != Kind.BYTES && length != to.schema().getFixedSize()) {
          throw new ValueFault(Display.count(length, "byte") + " do not fit " + to);
        }
        out.copy(row, in, row);
      };
    }
    throw new Mistake("A value of type " + from + " cannot become " + to + ".");
  }

  private static Reader reader(ValueFormat format, ValueType to) {
    if (to.family() == Family.DATE) {
      AnyTime times = new AnyTime(format);
      return (text, row, out) ->
          out.longs[row] = Math.toIntExact(times.read(text).toLocalDate().toEpochDay());
    }
    Parser parser = Parsers.of(to.schema(), format);
    ByteBuilder parsed = new ByteBuilder(32);
    ByteSlice encoded = new ByteSlice();
    if (to.family() == Family.WHOLE) {
      return (text, row, out) -> {
        parsed.clear();
        parser.parse(text, parsed);
        out.longs[row] = encoded.set(parsed).takeLong();
      };
    }
    OneValue decoder = new OneValue(to.schema());
    Reader any =
        (text, row, out) -> {
          parsed.clear();
          parser.parse(text, parsed);
          out.copy(row, decoder.take(encoded.set(parsed)), 0);
        };
    if (to.kind() != Kind.DOUBLE) {
      return any;
    }
    QuickNumber quick = new QuickNumber(format);
    return (text, row, out) -> {
      double value = Exacts.quotient(quick.unscaled(text), quick.scale);
      // A zero may have a sign.
      if (value == 0 || Double.isNaN(value)) {
        any.read(text, row, out);
      } else {
        out.longs[row] = Double.doubleToRawLongBits(value);
      }
    };
  }

  /** A column as the untyped text that it was read from. */
  static Term asCell(Term column) {
    return asText(column)
        .retyped(
            new ValueType(Types.STRING, ValueType.Typing.UNTYPED, column.type().valueFormat()));
  }
}
