package io.github.avrojoin.storage.format.excel;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.apache.avro.Schema;

/** Prints the values of one column as the XML that follows a cell's place. */
final class Cells {
  private static final int MOST_CHARACTERS = 32_767;
  private static final int MOST_DIGITS = 15;
  private static final double DAY_SECONDS = 86_400;
  private static final int EPOCH_DAY = 25_569;

  /** Before this day, 1 March 1900, programs disagree on what a number means. */
  private static final int FIRST_DAY = 61;

  private static final int LAST_DAY = 2_958_465;

  private final Column column;
  private final List<Schema> branches;
  private final List<Kind> kinds;
  private final List<Printer> printers;
  private final ByteBuilder printed = new ByteBuilder();
  private final ByteSlice stored = new ByteSlice();

  Cells(Column column) {
    this.column = column;
    branches = Types.branches(column.type());
    kinds = branches.stream().map(Kind::of).toList();
    printers = branches.stream().map(Printers::of).toList();
  }

  /** Takes the next value. It is empty for null. */
  String print(ByteSlice in) {
    int branch = column.type().isUnion() ? in.takeInt() : 0;
    Kind kind = kinds.get(branch);
    if (kind == Kind.NULL) {
      return "";
    }
    stored.set(in);
    printed.clear();
    printers.get(branch).print(in, printed);
    String text = printed.toString();
    return switch (kind) {
      case BOOLEAN -> " t=\"b\"><v>" + (text.equals("true") ? 1 : 0) + "</v>";
      case DATE -> day(1, stored.takeInt(), text);
      case TIME, TIMESTAMP, LOCAL_TIMESTAMP -> {
        BigDecimal seconds =
            BigDecimal.valueOf(stored.takeLong(), Types.secondDigits(branches.get(branch)));
        double days = seconds.doubleValue() / DAY_SECONDS;
        // A cell holds nothing finer than a millisecond.
        yield seconds.stripTrailingZeros().scale() > 3
            ? text(text)
            : kind == Kind.TIME ? " s=\"3\"><v>" + days + "</v>" : day(2, days, text);
      }
      default -> kind.isNumber() && fits(text) ? "><v>" + text + "</v>" : text(text);
    };
  }

  private static boolean fits(String number) {
    if (number.charAt(number.length() - 1) > '9') {
      return false;
    }
    BigDecimal value = new BigDecimal(number).stripTrailingZeros();
    return value.precision() - Math.min(0, value.scale()) <= MOST_DIGITS && value.scale() < 300;
  }

  private String day(int style, double sinceEpoch, String text) {
    double day = sinceEpoch + EPOCH_DAY;
    return day < FIRST_DAY || day >= LAST_DAY + 1
        ? text(text)
        : " s=\"" + style + "\"><v>" + day + "</v>";
  }

  /** An inline string, which is never taken for a formula. */
  String text(String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw Problem.badData(
          "The column "
              + Display.quote(column.name())
              + " has a text of "
              + Display.number(text.length())
              + " characters, and a cell of Excel holds at most "
              + Display.number(MOST_CHARACTERS)
              + ".");
    }
    StringBuilder xml = new StringBuilder(" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if ("<>&\"\n\t".indexOf(next) >= 0) {
        xml.append("&#").append((int) next).append(';');
      } else if (next < ' '
          || next >= '\ufffe'
          || (next == '_'
              && text.startsWith("x", i + 1)
              && i + 5 < text.length()
              && Character.digit(text.charAt(i + 2), 16) >= 0)) {
        xml.append(String.format(Locale.ROOT, "_x%04X_", (int) next));
      } else {
        xml.append(next);
      }
    }
    return xml.append("</t></is>").toString();
  }
}
