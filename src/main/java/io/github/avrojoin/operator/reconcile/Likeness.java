package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.CellKey;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.AnyTime;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.regex.Pattern;

/** The ways in which two cells may differ and yet mean the same, the most telling first. */
enum Likeness {
  /** Inferring types makes one of the two a boolean, and the other is then read as one. */
  TRUE_OR_FALSE,
  BOOLEAN,
  TIMESTAMP,
  TIME_OF_DAY,
  SPACES,
  CASE,
  NUMBER,
  ALL;

  private static final Pattern TRUTH = Pattern.compile("(?i)\\s*(true|false)\\s*");

  boolean holds(ComparedColumn column, ByteSlice old, ByteSlice fresh) {
    try {
      return switch (this) {
        case TRUE_OR_FALSE ->
            BOOLEAN.holds(column, old, fresh)
                && !Numbers.isPlain(old)
                && !Numbers.isPlain(fresh)
                && (TRUTH.matcher(old.toString()).matches()
                    || TRUTH.matcher(fresh.toString()).matches());
        case BOOLEAN ->
            column.untyped() && Arrays.equals(parsed("boolean", old), parsed("boolean", fresh));
        case TIMESTAMP ->
            column.untyped()
                && !Numbers.isPlain(old)
                && !Numbers.isPlain(fresh)
                && moment(column.old(), old).equals(moment(column.fresh(), fresh));
        case TIME_OF_DAY ->
            column.untyped() && Arrays.equals(parsed("time", old), parsed("time", fresh));
        case SPACES -> new KeyNormalization(true, false, false, false).equates(old, fresh);
        case CASE -> new KeyNormalization(false, true, false, false).equates(old, fresh);
        case NUMBER -> new KeyNormalization(false, false, true, false).equates(old, fresh);
        case ALL -> KeyNormalization.LOOSEST.equates(old, fresh);
      };
    } catch (BadValueException e) {
      return false;
    }
  }

  private static byte[] parsed(String type, ByteSlice text) {
    ByteBuilder value = new ByteBuilder(16);
    Parsers.of(Types.named(type), ValueFormat.PLAIN).parse(new ByteSlice().set(text), value);
    return value.toArray();
  }

  private static LocalDateTime moment(CellKey cell, ByteSlice text) {
    return new AnyTime(cell.column().valueFormat()).read(new ByteSlice().set(text));
  }

  /**
   * Whether two cells are one number, as 007 and 7 are, of which one may be a code that has lost
   * its zeros.
   */
  static boolean losesZeros(ByteSlice old, ByteSlice fresh) {
    return (Numbers.hasLeadingZero(old) || Numbers.hasLeadingZero(fresh))
        && KeyNormalization.LOOSEST.equates(old, fresh)
        && !new KeyNormalization(true, true, false, true).equates(old, fresh);
  }

  /** {@code mayInfer} is false if inferring types has been tried, or would also hide lost zeros. */
  Message hint(String column, boolean mayInfer) {
    String name = Display.visible(column);
    String what =
        switch (this) {
          case TRUE_OR_FALSE, BOOLEAN -> "how a boolean is written";
          case TIMESTAMP, TIME_OF_DAY -> "how a time is written";
          case SPACES -> "the spaces around them";
          case CASE -> "letter case";
          case NUMBER -> "how a number is written";
          case ALL -> "spaces, letter case or spelling";
        };
    Message remedy =
        switch (this) {
          case TRUE_OR_FALSE, BOOLEAN, TIMESTAMP, TIME_OF_DAY ->
              mayInfer && (this == TRUE_OR_FALSE || this == TIMESTAMP)
                  ? Message.of("--infer-types compares them by value.")
                  : Message.of(
                      "--types {}={} compares them by value.",
                      name,
                      this == TIMESTAMP ? "timestamp" : this == TIME_OF_DAY ? "time" : "boolean");
          case NUMBER -> Message.of("A tolerance of 0 for that column compares them by value.");
          case SPACES, CASE, ALL ->
              Message.of(
                  "To compare without that, clean the column with --left-add and --right-add.");
        };
    return Message.of(
        "The changed cells of {} differ only in {}. {}", Display.quote(column), what, remedy);
  }
}
