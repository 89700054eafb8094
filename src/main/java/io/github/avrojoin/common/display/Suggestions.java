package io.github.avrojoin.common.display;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.Function;

/** Guesses which name a mistyped one meant. */
public final class Suggestions {
  private Suggestions() {}

  /** A question to append to a message, or nothing if no name is near. */
  public static String didYouMean(String typed, Collection<String> names) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    Function<String, Integer> distance = name -> distance(wanted, name.toLowerCase(Locale.ROOT));
    return names.stream()
        .filter(name -> distance.apply(name) <= Math.max(1, wanted.length() / 3))
        .min(Comparator.comparing(distance))
        .or(
            () ->
                names.stream()
                    .filter(
                        name ->
                            wanted.length() > 3 && name.toLowerCase(Locale.ROOT).startsWith(wanted))
                    .findFirst())
        .map(name -> " Did you mean " + Display.quote(name) + "?")
        .orElse("");
  }

  /** How many characters must be added, removed, changed or swapped with a neighbour. */
  private static int distance(String a, String b) {
    if (Math.abs(a.length() - b.length()) > a.length()) {
      return Integer.MAX_VALUE;
    }
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int change = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(change, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }
}
