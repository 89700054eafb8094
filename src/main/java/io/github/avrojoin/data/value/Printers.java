package io.github.avrojoin.data.value;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.EnumSymbols;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.apache.avro.Schema;

/**
 * Makes the printer of each type: times in ISO 8601, decimals plain, bytes in base64, nested values
 * as JSON.
 */
public final class Printers {

  private Printers() {}

  /** A printer for one thread. It prints nothing for null. */
  public static Printer of(Schema type) {
    ByteSlice part = new ByteSlice();
    return switch (Kind.of(type)) {
      case NULL -> (in, out) -> {};
      case STRING, UUID_TEXT -> (in, out) -> in.takeSized(part).copyTo(out);
      case BOOLEAN -> (in, out) -> out.addText(in.takeByte() == 0 ? "false" : "true");
      case INT, LONG -> (in, out) -> addDecimal(in.takeLong(), 0, out);
      // Jackson's digits are the shortest that read back, on every JDK.
      case FLOAT ->
          (in, out) ->
              out.addText(
                  NumberOutput.toString(Float.intBitsToFloat((int) in.takeLittleEndian(4)), true));
      case DOUBLE ->
          (in, out) ->
              out.addText(
                  NumberOutput.toString(Double.longBitsToDouble(in.takeLittleEndian(8)), true));
      case DECIMAL -> {
        int scale = Types.scale(type);
        yield (in, out) -> {
          if (takeBytes(type, in, part).length() <= Long.BYTES) {
            addDecimal(part.asBigEndian(), scale, out);
          } else {
            out.addText(new BigDecimal(part.asBigInteger(), scale).toPlainString());
          }
        };
      }
      case BIG_DECIMAL -> (in, out) -> out.addText(takeBigDecimal(in).toPlainString());
      case BYTES, FIXED ->
          (in, out) -> out.add(Base64.getEncoder().encode(takeBytes(type, in, part).toArray()));
      case ENUM -> {
        List<String> symbols = EnumSymbols.of(type);
        yield (in, out) -> out.addText(symbols.get(in.takeInt()));
      }
      case UUID_FIXED ->
          (in, out) ->
              out.addText(
                  new UUID(in.take(8, part).asBigEndian(), in.take(8, part).asBigEndian())
                      .toString());
      case DATE -> (in, out) -> IsoTimes.addDate(in.takeInt(), out);
      case TIME, TIMESTAMP, LOCAL_TIMESTAMP -> {
        Kind kind = Kind.of(type);
        int digits = Types.secondDigits(type);
        yield (in, out) -> IsoTimes.addTime(kind, in.takeLong(), digits, out);
      }
      case DURATION ->
          (in, out) ->
              out.addText(
                  "P"
                      + in.takeLittleEndian(4)
                      + "M"
                      + in.takeLittleEndian(4)
                      + "DT"
                      + BigDecimal.valueOf(in.takeLittleEndian(4), 3)
                          .stripTrailingZeros()
                          .toPlainString()
                      + "S");
      case UNION -> {
        Printer[] branches = type.getTypes().stream().map(Printers::of).toArray(Printer[]::new);
        yield (in, out) -> branches[in.takeInt()].print(in, out);
      }
      case RECORD, ARRAY, MAP -> new JsonPrinter(type);
    };
  }

  /** Takes the content of a bytes or fixed value. */
  public static ByteSlice takeBytes(Schema type, ByteSlice in, ByteSlice content) {
    return type.getType() == Schema.Type.FIXED
        ? in.take(type.getFixedSize(), content)
        : in.takeSized(content);
  }

  public static BigDecimal takeBigDecimal(ByteSlice in) {
    ByteSlice inner = in.takeSized(new ByteSlice());
    BigDecimal value =
        new BigDecimal(inner.takeSized(new ByteSlice()).asBigInteger(), inner.takeInt());
    if (Math.abs((long) value.scale()) > Limits.NUMBER_DIGITS) {
      throw new MalformedRowException(
          "a number is longer than the limit of " + Display.count(Limits.NUMBER_DIGITS, "digit"));
    }
    return value;
  }

  /** A date, time or timestamp that lies this many seconds after the start of 1970. */
  public static String time(Kind kind, BigDecimal seconds) {
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    String iso =
        Instant.ofEpochSecond(
                whole.longValue(), seconds.subtract(whole).movePointRight(9).longValue())
            .toString();
    boolean withinDay = whole.signum() >= 0 && whole.longValue() < IsoTimes.SECONDS_PER_DAY;
    return switch (kind) {
      case DATE -> iso.substring(0, iso.indexOf('T'));
      case TIME ->
          withinDay
              ? iso.substring(iso.indexOf('T') + 1, iso.length() - 1)
              : "PT" + seconds.toPlainString() + "S";
      case LOCAL_TIMESTAMP -> iso.substring(0, iso.length() - 1);
      default -> iso;
    };
  }

  static void addDecimal(long unscaled, int scale, ByteBuilder out) {
    if (unscaled == Long.MIN_VALUE) {
      out.addText(BigDecimal.valueOf(unscaled, scale).toPlainString());
      return;
    }
    byte[] to = out.reserve(24 + scale);
    int first = out.length();
    if (unscaled < 0) {
      to[first++] = '-';
    }
    int end = NumberOutput.outputLong(Math.abs(unscaled), to, first);
    if (scale > 0) {
      // The digits move right, to make room for the point and any zeros before them.
      int from = end;
      end = Math.max(end, first + scale + 1) + 1;
      for (int at = end - 1; at >= end - scale; at--) {
        to[at] = from > first ? to[from - 1] : (byte) '0';
        from = Math.max(first, from - 1);
      }
      to[end - scale - 1] = '.';
      if (from == first) {
        to[first] = '0';
      }
    }
    out.setLength(end);
  }
}
