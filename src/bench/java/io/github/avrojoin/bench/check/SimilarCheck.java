package io.github.avrojoin.bench.check;

import io.github.avrojoin.bench.data.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Checks a CSV file of the ids of similar names. Each pair must be similar and be there once, a
 * thousand of the left names must have all the partners that comparing with every right name gives,
 * and every output must have the pairs of the first.
 */
public final class SimilarCheck implements Check {
  private static final int SAMPLED_NAMES = 1000;
  private static final Pattern WORD = Pattern.compile("[a-z0-9]+");

  private final Input left;
  private final Input right;
  private final double threshold;
  private Optional<Set<List<Integer>>> first = Optional.empty();

  public SimilarCheck(Input left, Input right, double threshold) {
    this.left = left;
    this.right = right;
    this.threshold = threshold;
  }

  @Override
  public void verify(Path output, Path stdout) throws IOException {
    List<List<Integer>> lines =
        Files.readAllLines(Path.of(output + ".csv")).stream()
            .skip(1)
            .map(line -> Stream.of(line.split(",", -1)).limit(2).map(Integer::valueOf).toList())
            .toList();
    Set<List<Integer>> pairs = new HashSet<>(lines);
    if (pairs.size() < lines.size()
        || first.filter(earlier -> !earlier.equals(pairs)).isPresent()) {
      throw new IOException("a pair is there twice, or the pairs are not those of an earlier run");
    }
    if (first.isEmpty()) {
      verify(pairs);
    }
    first = Optional.of(pairs);
  }

  private void verify(Set<List<Integer>> pairs) throws IOException {
    List<int[]> lefts = trigrams(left);
    List<int[]> rights = trigrams(right);
    if (!pairs.stream()
        .allMatch(pair -> areSimilar(lefts.get(pair.get(0)), rights.get(pair.get(1))))) {
      throw new IOException("a pair is not similar");
    }
    int step = Math.max(1, lefts.size() / SAMPLED_NAMES);
    if (IntStream.range(0, lefts.size() / step)
        .parallel()
        .map(i -> i * step)
        .anyMatch(
            l ->
                IntStream.range(0, rights.size())
                    .anyMatch(
                        r ->
                            areSimilar(lefts.get(l), rights.get(r))
                                && !pairs.contains(List.of(l, r))))) {
      throw new IOException("a similar pair is missing");
    }
  }

  private boolean areSimilar(int[] a, int[] b) {
    int shared = 0;
    for (int i = 0, j = 0; i < a.length && j < b.length; ) {
      int order = Integer.compare(a[i], b[j]);
      shared += order == 0 ? 1 : 0;
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    return (double) shared / (a.length + b.length - shared) >= threshold;
  }

  /** The names are ASCII, so a trigram is three bytes. */
  private static List<int[]> trigrams(Input table) throws IOException {
    return Files.readAllLines(table.path()).stream()
        .skip(1)
        .map(line -> line.substring(line.indexOf(',') + 1).toLowerCase(Locale.ROOT))
        .map(
            name ->
                WORD.matcher(name)
                    .results()
                    .map(word -> "  " + word.group() + " ")
                    .flatMapToInt(
                        word ->
                            IntStream.range(2, word.length())
                                .map(
                                    end ->
                                        word.charAt(end - 2) << 16
                                            | word.charAt(end - 1) << 8
                                            | word.charAt(end)))
                    .distinct()
                    .sorted()
                    .toArray())
        .toList();
  }
}
