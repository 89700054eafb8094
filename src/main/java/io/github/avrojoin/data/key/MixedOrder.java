package io.github.avrojoin.data.key;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.value.AnyTime;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.ValueFormat;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.regex.Pattern;

/**
 * The order of any untyped text: numbers by value, then dates and times by time, then all else by
 * code point.
 */
public final class MixedOrder {
  private static final int NUMBER = 1;
  private static final int TIME = 2;
  private static final int OTHER = 3;
  private static final Pattern UNIT = Pattern.compile("[\\p{Sc}%]");

  private final ValueFormat valueFormat;
  private final AnyTime times;
  private final boolean hasTimePattern;
  private final boolean stopsIfAmbiguous;

  /**
   * {@code stopsIfAmbiguous} refuses text that may be a number or a time, which would be out of
   * place among other text.
   */
  public MixedOrder(ValueFormat valueFormat, boolean stopsIfAmbiguous) {
    this.stopsIfAmbiguous = stopsIfAmbiguous;
    this.valueFormat = valueFormat;
    times = new AnyTime(valueFormat);
    hasTimePattern = valueFormat.dateFormat() != null || valueFormat.timestampFormat() != null;
  }

  /**
   * Appends bytes that have this order. Two spellings of one value get the same.
   *
   * @return whether it is a number or a time, which may have other spellings
   */
  public boolean add(ByteSlice text, ByteBuilder out) {
    boolean mayBeValue =
        hasTimePattern || valueFormat.numberFormat() != null || startsLikeNumber(text);
    if (mayBeValue && (addNumber(text, out) || addTime(text, out))) {
      return true;
    }
    out.add(OTHER);
    KeyBytes.addText(text, out);
    return false;
  }

  /** Words are told apart at once, since failing to parse them is slow. */
  private static boolean startsLikeNumber(ByteSlice text) {
    int first = text.isEmpty() ? 'a' : text.array[text.from];
    return (first >= '0' && first <= '9')
        || first == '-'
        || first == '+'
        || first == '.'
        || first == ' '
        || first == '$'
        || (first < 0 && Character.getType(text.toString().charAt(0)) == Character.CURRENCY_SYMBOL);
  }

  private boolean addNumber(ByteSlice text, ByteBuilder out) {
    if (text.length() > "yyyy-".length()
        && text.array[text.from + 4] == '-'
        && text.array[text.from + 3] <= '9') {
      return false;
    }
    try {
      long simple = Numbers.unscaled(text, 0, valueFormat.decimalComma());
      BigDecimal exact = simple == Numbers.NOT_SIMPLE ? Numbers.exact(text, valueFormat) : null;
      out.add(NUMBER);
      if (exact == null) {
        KeyBytes.addNumber(simple, out);
      } else {
        KeyBytes.addNumber(exact, out);
      }
      return true;
    } catch (BadValueException e) {
      refuseIf(e.isAmbiguous() || isAmount(text.toString()), text, e);
      return false;
    }
  }

  private static boolean isAmount(String text) {
    return UNIT.matcher(text).find() && Numbers.isDecorated(text);
  }

  private void refuseIf(boolean ambiguous, ByteSlice text, BadValueException e) {
    if (ambiguous && stopsIfAmbiguous) {
      throw Problem.badData(
          Message.of(
              "The text {} cannot be put in order: it {}.\n"
                  + "To order it as text, give its column the type string with --types.",
              Display.quote(text.toString()),
              e.predicate()));
    }
  }

  private boolean addTime(ByteSlice text, ByteBuilder out) {
    try {
      LocalDateTime time = times.read(text);
      out.add(TIME);
      KeyBytes.addNumber(time.toLocalDate().toEpochDay(), out);
      KeyBytes.addNumber(time.toLocalTime().toNanoOfDay(), out);
      return true;
    } catch (BadValueException e) {
      refuseIf(e.isAmbiguous(), text, e);
      return false;
    }
  }
}
