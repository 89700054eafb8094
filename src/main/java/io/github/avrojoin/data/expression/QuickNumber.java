package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.ValueFormat;

/** Reads the text of ordinary numbers without making an object. For one thread. */
final class QuickNumber {
  private final boolean decimalComma;
  private final boolean isOff;

  /** That of the number last read. */
  int scale;

  QuickNumber(ValueFormat format) {
    decimalComma = format.decimalComma();
    // With a decimal comma, a pattern has the first say even on plain digits.
    isOff = decimalComma && format.numberFormat() != null;
  }

  /**
   * The digits without the point, or {@link Exacts#TOO_LARGE} for text that needs {@link
   * Numbers#exact}.
   */
  long unscaled(ByteSlice text) {
    byte[] bytes = text.array;
    int point = decimalComma ? ',' : '.';
    int at = text.to - 1;
    while (at >= text.from && bytes[at] != point) {
      at--;
    }
    scale = at < text.from ? 0 : text.to - 1 - at;
    long value =
        isOff || at == text.to - 1
            ? Numbers.NOT_SIMPLE
            : Numbers.unscaled(text, scale, decimalComma);
    return value == Numbers.NOT_SIMPLE ? Exacts.TOO_LARGE : value;
  }
}
