package io.github.avrojoin.data.value;

import io.github.avrojoin.common.problem.Message;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a table writes its dates and numbers.
 *
 * @param side "left", "right" or empty, so that a message can name the option for this table alone
 */
public record ValueFormat(
    @Nullable String dateFormat,
    @Nullable String timestampFormat,
    @Nullable String numberFormat,
    boolean decimalComma,
    String side)
    implements Serializable {
  public static final ValueFormat PLAIN = new ValueFormat(null, null, null, false, "");

  /** An option of reading, as a message names it. */
  public Message option(String name) {
    return Message.option(name, side);
  }
}
