package io.github.avrojoin.common.display;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/** Values as messages show them. */
public final class Display {
  private static final int LONGEST_QUOTE = 80;
  private static final int LONGEST_LIST = 30;

  private Display() {}

  /** The text in quotes, cut short, with what a terminal would act on or hide made visible. */
  public static String quote(String text) {
    return '"' + visible(cut(text, LONGEST_QUOTE)) + '"';
  }

  public static String cut(String text, int characters) {
    return text.codePointCount(0, text.length()) > characters
        ? text.substring(0, text.offsetByCodePoints(0, characters)) + "..."
        : text;
  }

  public static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\r' || c == '\t') {
        shown.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
      } else if (c < ' ') {
        shown.append(String.format(Locale.ROOT, "\\%03o", (int) c));
      } else if (Character.isISOControl(c)
          || Character.getType(c) == Character.FORMAT
          || (c != ' ' && Character.isSpaceChar(c))) {
        shown.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  public static String list(List<String> names) {
    String shown = names.stream().limit(LONGEST_LIST).map(Display::visible).collect(joining(", "));
    return names.size() > LONGEST_LIST
        ? shown + " and " + (names.size() - LONGEST_LIST) + " more"
        : shown;
  }

  public static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** A count with its noun: "1 row", "1,200 rows". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  public static String size(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
    return String.format(
        Locale.ROOT,
        "%.1f %ciB",
        bytes / (double) (1L << (10 * power)),
        "KMGTPE".charAt(power - 1));
  }

  /** A constant as it is typed on the command line. */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
