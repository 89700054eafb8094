package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.row.ByteSlice;
import java.util.regex.Pattern;

/**
 * Keeps a spreadsheet from running text as a formula. It may cut the file at another separator than
 * the file's own, and then takes no notice of the quotes, so a cell can start within a cell.
 */
final class Formulas {
  private static final String STARTS = "=+-@\t\r\n";
  private static final String SEPARATORS = ",;\t|\r\n";
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d[\\d.,]*+|\\.\\d++)([eE][+-]?\\d++)?\\s*+");

  private final String cuts;
  private final Pattern numberWithin;

  /** For a file with this delimiter, at which a quoted cell is never cut. */
  Formulas(String delimiter) {
    cuts = delimiter.length() == 1 ? SEPARATORS.replace(delimiter, "") : SEPARATORS;
    numberWithin =
        Pattern.compile(
            NUMBER.pattern() + "(?:$|[" + SEPARATORS + "]|[\\])}]++(?:$|[" + SEPARATORS + "]))");
  }

  /** The text with an apostrophe wherever a formula could start. */
  ByteSlice defuse(ByteSlice text) {
    boolean suspect = false;
    for (int at = text.from; at < text.to && !suspect; at++) {
      suspect = STARTS.indexOf(text.array[at]) >= 0;
    }
    return suspect ? ByteSlice.of(defuse(text.toString())) : text;
  }

  private String defuse(String text) {
    StringBuilder safe = new StringBuilder();
    int first = afterPadding(text, 0);
    if (first < text.length()
        && STARTS.indexOf(text.charAt(first)) >= 0
        && !NUMBER.matcher(text.strip()).matches()) {
      safe.append('\'');
    }
    for (int at = 0; at < text.length(); at++) {
      safe.append(text.charAt(at));
      if (cuts.indexOf(text.charAt(at)) >= 0 && startsFormula(text, afterPadding(text, at + 1))) {
        safe.append('\'');
      }
    }
    return safe.toString();
  }

  private boolean startsFormula(String text, int at) {
    return at < text.length()
        && "=+-@".indexOf(text.charAt(at)) >= 0
        && !numberWithin.matcher(text).region(at, text.length()).lookingAt();
  }

  private static int afterPadding(String text, int at) {
    while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '"')) {
      at++;
    }
    return at;
  }
}
