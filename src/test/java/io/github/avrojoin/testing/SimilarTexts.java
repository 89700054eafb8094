package io.github.avrojoin.testing;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names that resemble each other, and their similarity as its definition has it. */
public final class SimilarTexts {
  private static final List<String> LETTERS =
      List.of("a", "a", "e", "e", "n", "r", "s", "t", "B", "b", "7", "é", "É", "東", "ж", "Ж");
  private static final List<String> GAPS = List.of(" ", " ", " ", "  ", "-", ". ", " & ", "_");

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{Nd}]+");

  private SimilarTexts() {}

  public static String word(Random random) {
    return Stream.generate(() -> LETTERS.get(random.nextInt(LETTERS.size())))
        .limit(1 + random.nextInt(8))
        .collect(joining());
  }

  /** A few of the words, some with a letter more. Now and then it has many, or none. */
  public static String name(Random random, List<String> words) {
    int count = random.nextInt(30) == 0 ? 25 * random.nextInt(2) : 1 + random.nextInt(3);
    return count == 0
        ? "?!"
        : IntStream.range(0, count)
            .mapToObj(
                i ->
                    (i == 0 ? "" : GAPS.get(random.nextInt(GAPS.size())))
                        + words.get(random.nextInt(words.size()))
                        + (random.nextInt(5) == 0
                            ? LETTERS.get(random.nextInt(LETTERS.size()))
                            : ""))
            .collect(joining());
  }

  public static double similarity(String a, String b) {
    Set<String> all = trigrams(a);
    Set<String> shared = trigrams(b);
    Set<String> first = Set.copyOf(all);
    all.addAll(shared);
    shared.retainAll(first);
    return all.isEmpty() ? 0 : (double) shared.size() / all.size();
  }

  private static Set<String> trigrams(String text) {
    Set<String> trigrams = new HashSet<>();
    WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(word -> "  " + word.group() + " ")
        .forEach(
            word -> {
              for (int at = 0; at + 3 <= word.length(); at++) {
                trigrams.add(word.substring(at, at + 3));
              }
            });
    return trigrams;
  }
}
