package io.github.avrojoin.data.value;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.EnumSymbols;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** Makes the parser of each type that text can hold. */
public final class Parsers {
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern DURATION =
      Pattern.compile("P(?:(\\d{1,10})M)?(?:(\\d{1,10})D)?(?:T(\\d{1,7}(?:\\.\\d{1,3})?)S)?");

  private Parsers() {}

  /**
   * The parser of a type that is not nested. It never gives null: the reader knows which cells are.
   */
  public static Parser of(Schema type, ValueFormat valueFormat) {
    return switch (Kind.of(type)) {
      case STRING -> ByteSlice::copySizedTo;
      case BOOLEAN -> (text, out) -> out.add(truth(text));
      case INT -> whole(Integer.SIZE, valueFormat);
      case LONG -> whole(Long.SIZE, valueFormat);
      case FLOAT ->
          (text, out) ->
              out.addLittleEndian(
                  Float.floatToIntBits((float) Numbers.floating(text, true, valueFormat)), 4);
      case DOUBLE ->
          (text, out) ->
              out.addLittleEndian(
                  Double.doubleToLongBits(Numbers.floating(text, false, valueFormat)), 8);
      case DECIMAL -> decimal(type, valueFormat);
      case BIG_DECIMAL ->
          (text, out) -> Decimals.addWithScale(Numbers.exact(text, valueFormat), out);
      case BYTES -> (text, out) -> base64(text).copySizedTo(out);
      case FIXED ->
          (text, out) -> {
            ByteSlice bytes = base64(text);
            if (bytes.length() != type.getFixedSize()) {
              throw new BadValueException("is not " + type.getFixedSize() + " bytes in base64");
            }
            bytes.copyTo(out);
          };
      case ENUM -> symbol(EnumSymbols.of(type));
      case UUID_TEXT -> (text, out) -> ByteSlice.of(uuid(text)).copySizedTo(out);
      case UUID_FIXED ->
          (text, out) -> out.add(HexFormat.of().parseHex(uuid(text).replace("-", "")));
      case DATE -> {
        Times dates = Times.ofDates(valueFormat);
        yield (text, out) -> out.addLong(fitting(dates.epochDay(text), Integer.SIZE));
      }
      case TIME -> time(type, Times::timeOfDay);
      case TIMESTAMP -> time(type, Times.ofTimestamps(valueFormat)::instant);
      case LOCAL_TIMESTAMP -> time(type, Times.ofTimestamps(valueFormat)::localInstant);
      case DURATION -> Parsers::duration;
      case UNION -> union(type, valueFormat);
      case NULL ->
          (text, out) -> {
            throw new BadValueException("is not null");
          };
      case RECORD, ARRAY, MAP ->
          throw Problem.invalid(
              "Text cannot hold a column of type "
                  + Types.describe(type)
                  + ". Give it the type string.");
    };
  }

  private static Parser union(Schema type, ValueFormat valueFormat) {
    List<Schema> values = Types.valueBranches(type);
    if (values.size() <= 1) {
      Schema value = Types.valueType(type);
      int index = type.getTypes().indexOf(value);
      Parser parser = of(value, valueFormat);
      return (text, out) -> {
        out.addLong(index);
        parser.parse(text, out);
      };
    }
    List<Parser> parsers = type.getTypes().stream().map(branch -> of(branch, valueFormat)).toList();
    return (text, out) -> {
      int start = out.length();
      for (int index = 0; index < parsers.size(); index++) {
        try {
          out.addLong(index);
          parsers.get(index).parse(text, out);
          return;
        } catch (BadValueException e) {
          out.setLength(start);
        }
      }
      throw new BadValueException("is not of type " + Types.describe(type));
    };
  }

  private static Parser symbol(List<String> symbols) {
    Map<String, Integer> ordinals = new HashMap<>();
    symbols.forEach(symbol -> ordinals.put(symbol, ordinals.size()));
    return (text, out) -> {
      Integer ordinal = ordinals.get(Spaces.trim(text.toString()));
      if (ordinal == null) {
        throw new BadValueException("is not one of " + Display.list(symbols));
      }
      out.addLong(ordinal);
    };
  }

  private static int truth(ByteSlice text) {
    return switch (Spaces.trim(text.toString()).toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> 1;
      case "false", "f", "no", "n", "0" -> 0;
      default -> throw new BadValueException("is not true or false");
    };
  }

  private static Parser whole(int bits, ValueFormat valueFormat) {
    return (text, out) -> {
      long value = Numbers.unscaled(text, 0, valueFormat.decimalComma());
      if (value == Numbers.NOT_SIMPLE) {
        BigInteger exact = unscaled(text, 0, valueFormat);
        if (exact.bitLength() >= Long.SIZE) {
          throw outOfRange(bits);
        }
        value = exact.longValue();
      }
      out.addLong(fitting(value, bits));
    };
  }

  private static long fitting(long value, int bits) {
    if (bits == Integer.SIZE && value != (int) value) {
      throw outOfRange(bits);
    }
    return value;
  }

  private static BadValueException outOfRange(int bits) {
    return new BadValueException(
        "is out of range for " + (bits == Integer.SIZE ? "an int" : "a long"));
  }

  private static BigInteger unscaled(ByteSlice text, int scale, ValueFormat valueFormat) {
    try {
      return Numbers.exact(text, valueFormat)
          .setScale(scale, RoundingMode.UNNECESSARY)
          .unscaledValue();
    } catch (ArithmeticException e) {
      throw new BadValueException(
          scale == 0
              ? "is not a whole number"
              : "has more than " + Display.count(scale, "digit") + " after the point");
    }
  }

  private static Parser decimal(Schema type, ValueFormat valueFormat) {
    int scale = Types.scale(type);
    BigInteger bound = BigInteger.TEN.pow(Types.precision(type));
    long simpleBound = bound.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    int fixedSize = type.getType() == Schema.Type.FIXED ? type.getFixedSize() : 0;
    return (text, out) -> {
      long simple = Numbers.unscaled(text, scale, valueFormat.decimalComma());
      if (simple != Numbers.NOT_SIMPLE && Math.abs(simple) < simpleBound) {
        Decimals.add(simple, fixedSize, out);
        return;
      }
      BigInteger exact = unscaled(text, scale, valueFormat);
      if (exact.abs().compareTo(bound) >= 0) {
        throw new BadValueException("is too large for " + Types.describe(type));
      }
      Decimals.add(exact, fixedSize, out);
    };
  }

  private static Parser time(Schema type, Function<ByteSlice, Instant> reader) {
    int digits = Types.secondDigits(type);
    return (text, out) -> {
      BigDecimal units = Times.seconds(reader.apply(text)).movePointRight(digits);
      try {
        out.addLong(units.longValueExact());
      } catch (ArithmeticException e) {
        throw new BadValueException("is too fine or too far off for " + Types.describe(type));
      }
    };
  }

  private static void duration(ByteSlice text, ByteBuilder out) {
    Matcher parts = DURATION.matcher(Spaces.trim(text.toString()));
    if (!parts.matches()) {
      throw new BadValueException("is not a duration like P1M2DT3.004S");
    }
    for (int part = 1; part <= 3; part++) {
      long value =
          parts.group(part) == null
              ? 0
              : new BigDecimal(parts.group(part)).movePointRight(part == 3 ? 3 : 0).longValue();
      if (value >>> Integer.SIZE != 0) {
        throw new BadValueException("is too long for a duration");
      }
      out.addLittleEndian(value, 4);
    }
  }

  private static String uuid(ByteSlice text) {
    String uuid = Spaces.trim(text.toString());
    if (!UUID_TEXT.matcher(uuid).matches()) {
      throw new BadValueException("is not a UUID");
    }
    return uuid;
  }

  private static ByteSlice base64(ByteSlice text) {
    try {
      return ByteSlice.of(Base64.getDecoder().decode(text.toArray()));
    } catch (IllegalArgumentException e) {
      throw new BadValueException("is not base64");
    }
  }
}
