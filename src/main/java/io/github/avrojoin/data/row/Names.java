package io.github.avrojoin.data.row;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.common.problem.Problem;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The rules for names of columns: which are legal in Avro, and which column a typed name means. */
public final class Names {
  private Names() {}

  /** The name with every character that some Avro reader refuses replaced. */
  public static String legal(String name) {
    StringBuilder legal = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c < 128) {
        legal.append(Character.isLetterOrDigit(c) ? c : '_');
      } else {
        legal.append("_u").append(Integer.toHexString(c));
      }
    }
    return legal.isEmpty() || Character.isDigit(legal.charAt(0)) ? "_" + legal : legal.toString();
  }

  /** Takes the name or, if it is taken, the first free one of NAME_2, NAME_3 and so on. */
  public static String claim(String name, Set<String> taken) {
    return claim(name, taken, 2);
  }

  /** As {@link #claim(String, Set)}, for a caller who knows the first number that may be free. */
  public static String claim(String name, Set<String> taken, int firstNumber) {
    String free = name;
    for (int n = firstNumber; !taken.add(free); n++) {
      free = name + "_" + n;
    }
    return free;
  }

  /** The name without case, spaces and underscores. */
  public static String loose(String name) {
    StringBuilder loose = new StringBuilder();
    name.codePoints()
        .filter(c -> c != '_' && !Character.isWhitespace(c) && !Character.isSpaceChar(c))
        .forEach(loose::appendCodePoint);
    // The normalizer is slow to start.
    boolean isAscii = loose.chars().allMatch(c -> c < 128);
    return (isAscii ? loose.toString() : Normalizer.normalize(loose, Normalizer.Form.NFC))
        .toLowerCase(Locale.ROOT);
  }

  /**
   * The position of the name that matches exactly, else of the only one that matches loosely, else
   * -1.
   */
  public static int find(String typed, List<String> names) {
    int exact = names.indexOf(typed);
    if (exact >= 0) {
      return exact;
    }
    List<String> fitting = fitting(typed, names);
    return fitting.size() == 1 ? names.indexOf(fitting.get(0)) : -1;
  }

  /** As {@link #find}, but refuses a name that the owner of the columns lacks. */
  public static int require(String typed, List<String> names, String owner) {
    int found = find(typed, names);
    if (found < 0) {
      throw Problem.invalid(missing(typed, names, owner));
    }
    return found;
  }

  /** Says why a typed name finds no column, and which it may have meant. */
  public static String missing(String typed, List<String> names, String owner) {
    List<String> fitting = fitting(typed, names);
    if (fitting.size() > 1) {
      return Display.quote(typed)
          + " fits several columns of "
          + owner
          + ": "
          + Display.list(fitting)
          + ". Type one exactly.";
    }
    return owner
        + " has no column "
        + Display.quote(typed)
        + "."
        + Suggestions.didYouMean(typed, names)
        + "\nIts columns: "
        + Display.list(names)
        + ".";
  }

  private static List<String> fitting(String typed, List<String> names) {
    String wanted = loose(typed);
    return names.stream().filter(name -> loose(name).equals(wanted)).toList();
  }
}
