package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.apache.avro.Schema;

/**
 * Reads times that may be finer than their column's type. They are cut only where the request gave
 * that type.
 */
public final class GivenTimes {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  private GivenTimes() {}

  /** How many of the type's units make a second. */
  public static long perSecond(Schema time) {
    return switch (Types.secondDigits(time)) {
      case 3 -> 1_000;
      case 6 -> 1_000_000;
      default -> NANOS_PER_SECOND;
    };
  }

  /**
   * What makes a value of the type out of whole seconds and the nanoseconds after them, or throws a
   * {@link Problem}.
   */
  public static LongBinaryOperator of(Schema type, String column) {
    long perSecond = perSecond(type);
    long unit = NANOS_PER_SECOND / perSecond;
    boolean cuts = GivenTypes.isGiven(type);
    return (seconds, nanos) -> {
      if (!cuts && nanos % unit != 0) {
        throw tooFine(type, column);
      }
      try {
        // The earliest second of the range is not whole, so it is reached from the one after it.
        return seconds < 0
            ? Math.addExact(Math.multiplyExact(seconds + 1, perSecond), nanos / unit - perSecond)
            : Math.addExact(Math.multiplyExact(seconds, perSecond), nanos / unit);
      } catch (ArithmeticException e) {
        throw Problem.badData(
                Message.of(
                    "{} has a time beyond the years that {} holds. Give it a coarser type with"
                        + " --types.",
                    Display.quote(column),
                    Types.describe(type)))
            .because(e);
      }
    };
  }

  /** What makes a value of the type out of one in another unit. */
  public static LongUnaryOperator from(long perSecond, Schema type, String column) {
    LongBinaryOperator time = of(type, column);
    return value ->
        time.applyAsLong(
            Math.floorDiv(value, perSecond),
            Math.floorMod(value, perSecond) * (NANOS_PER_SECOND / perSecond));
  }

  private static Problem tooFine(Schema type, String column) {
    String name = Display.visible(column);
    String own = Types.describe(type);
    return Problem.badData(
        Kind.of(type) == Kind.TIME
            ? Message.of(
                "{} has a time of day with nanoseconds, for which Avro has no type. --types {}={}"
                    + " cuts it.",
                Display.quote(column),
                name,
                own)
            : Message.of(
                "{} has a time finer than a microsecond. --types {}={} reads it whole, and --types"
                    + " {}={} cuts it.",
                Display.quote(column),
                name,
                own.replace("micros", "nanos"),
                name,
                own));
  }
}
