package io.github.avrojoin.table;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The bytes that were really read for a slice.
 *
 * @param from where the slice begins
 * @param to where it ends
 * @param start where its first row was taken to start
 * @param end where the row after its last starts
 */
public record Extent(String file, long from, long to, long start, long end)
    implements Serializable {
  /** The files of one table in which some slice did not start where the one before it ended. */
  public static Set<String> brokenChains(List<Extent> extents) {
    List<Extent> ordered =
        extents.stream()
            .sorted(Comparator.comparing(Extent::file).thenComparingLong(Extent::from))
            .toList();
    Set<String> broken = new HashSet<>();
    for (int i = 1; i < ordered.size(); i++) {
      Extent before = ordered.get(i - 1);
      if (before.file.equals(ordered.get(i).file) && before.end != ordered.get(i).start) {
        broken.add(before.file);
      }
    }
    return broken;
  }
}
