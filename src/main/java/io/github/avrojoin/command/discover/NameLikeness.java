package io.github.avrojoin.command.discover;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Says how much the names of two columns suggest that they are one key, from 0 to a little over 1.
 */
final class NameLikeness {
  static final double ALIKE = 1;

  /** Many tables have these, each of its own rows. */
  private static final Set<String> GENERIC =
      Set.of(
          "id",
          "key",
          "code",
          "no",
          "number",
          "name",
          "title",
          "index",
          "description",
          "type",
          "status",
          "value");

  private static final Pattern WORD_BREAK =
      Pattern.compile("[^\\p{L}\\p{N}]++|(?<=\\p{Ll})(?=\\p{Lu})");

  private NameLikeness() {}

  static double of(String leftTable, String left, String rightTable, String right) {
    List<String> a = words(left);
    List<String> b = words(right);
    if (a.isEmpty() || b.isEmpty() || left.matches("c\\d+")) {
      return 0;
    }
    if (refersTo(a, rightTable, b) || refersTo(b, leftTable, a)) {
      return 1.2;
    }
    String stem = stem(a);
    if (stem.equals(stem(b))) {
      return GENERIC.contains(stem) ? 0.5 : ALIKE;
    }
    boolean holds = Collections.indexOfSubList(a, b) >= 0 || Collections.indexOfSubList(b, a) >= 0;
    return holds ? 0.6 : a.get(a.size() - 1).equals(b.get(b.size() - 1)) ? 0.4 : 0;
  }

  private static List<String> words(String name) {
    return WORD_BREAK
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  /** The name without a short prefix for its table, as in {@code o_orderkey}. */
  private static String stem(List<String> words) {
    return String.join(
        "",
        words.subList(
            words.size() > 1 && words.get(0).length() <= 2 && !GENERIC.contains(words.get(1))
                ? 1
                : 0,
            words.size()));
  }

  /**
   * Whether a name is that of a table's row, with or without the column's, as {@code cityCode} is.
   */
  private static boolean refersTo(List<String> name, String table, List<String> column) {
    String file = table.replaceAll("/+$", "").replaceFirst(".*/", "").replaceFirst("\\..*", "");
    String own = String.join("", name);
    String end = String.join("", column);
    String entity =
        own.endsWith(end)
            ? own.substring(0, own.length() - end.length())
            : GENERIC.contains(end) ? own : "";
    String root = entity.replaceFirst("(?<=...)y$", "");
    return root.length() >= 3
        && words(file).stream()
            .anyMatch(word -> word.startsWith(root) && word.length() <= entity.length() + 2);
  }
}
