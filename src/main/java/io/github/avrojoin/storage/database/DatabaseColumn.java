package io.github.avrojoin.storage.database;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.avro.Schema;

/**
 * A column of a table or a query.
 *
 * @param name as the database has it; those of a query may repeat
 * @param type that of its values, without null
 * @param declared the database's own name for the type
 * @param untyped whether it is text only for want of a type that fits all its values
 */
record DatabaseColumn(String name, Schema type, String declared, boolean untyped) {
  /**
   * A decimal of that size, or one whose values each have their own scale if the database states
   * none that Avro has.
   */
  static Schema decimal(int precision, int scale) {
    return precision > 0 && precision <= Limits.NUMBER_DIGITS && scale >= 0 && scale <= precision
        ? Types.decimal(precision, scale)
        : Types.named("big-decimal");
  }

  DatabaseColumn asText() {
    return new DatabaseColumn(name, Types.STRING, declared, false);
  }

  /** Appends a value of a decimal column. Nothing is rounded. */
  static void addDecimal(BigDecimal value, Schema type, ByteBuilder out) {
    if (Kind.of(type) == Kind.BIG_DECIMAL) {
      Decimals.addWithScale(value, out);
      return;
    }
    BigDecimal scaled = value.setScale(Types.scale(type), RoundingMode.DOWN);
    if (scaled.compareTo(value) != 0 || scaled.precision() > Types.precision(type)) {
      throw misfit(value.toPlainString());
    }
    Decimals.add(scaled, 0, out);
  }

  /** Says that a value, as a message shows it, is none of its column's type. */
  static BadValueException misfit(String value) {
    return new BadValueException(Message.plain(value));
  }

  Problem refusal(BadValueException misfit) {
    return Problem.badData(
            Message.of(
                "the column {} holds {}, which is no {}. --types {} reads the column as text, and"
                    + " --query can replace such values.",
                Display.quote(name),
                misfit.predicate(),
                Types.describe(type),
                Display.visible(name) + "=string"))
        .because(misfit);
  }
}
