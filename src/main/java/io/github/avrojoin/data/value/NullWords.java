package io.github.avrojoin.data.value;

import java.util.Locale;
import java.util.Set;

/**
 * The words that exports write for a missing value. They are values until {@code --null} names
 * them; messages suggest it.
 */
public final class NullWords {
  private static final Set<String> WORDS =
      Set.of("null", "\\n", "na", "n/a", "#n/a", "none", "nan", "nil", "-", "(null)", "<na>");

  private NullWords() {}

  public static boolean contains(String text) {
    return WORDS.contains(text.toLowerCase(Locale.ROOT));
  }
}
