package io.github.avrojoin.storage.lake;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a run has seen of the files of one version.
 *
 * @param <T> a file, as the table's library has it
 */
final class Listing<T> {
  /** Gives each file of the version. */
  @FunctionalInterface
  interface Source<T> {
    void forEach(BiConsumer<T, ListedFile> visitor) throws IOException;
  }

  private final Source<T> source;
  private @Nullable List<Map.Entry<T, ListedFile>> whole;
  private boolean wasRead;

  Listing(Source<T> source) {
    this.source = source;
  }

  /** The wanted files, in no order. */
  List<Map.Entry<T, ListedFile>> read(Predicate<ListedFile> wanted) throws IOException {
    List<Map.Entry<T, ListedFile>> found = new ArrayList<>();
    boolean[] skipped = {false};
    source.forEach(
        (own, file) -> {
          if (wanted.test(file)) {
            found.add(Map.entry(own, file));
          } else {
            skipped[0] = true;
          }
        });
    wasRead = true;
    whole = skipped[0] ? whole : found;
    return found;
  }

  /** Whether a new version is right whatever rows other writers have committed meanwhile. */
  boolean isBlind(WriteMode mode) {
    return mode == WriteMode.APPEND && !wasRead;
  }

  /** The files that a new version does without. */
  List<T> removedBy(WriteMode mode, Set<Path> kept) throws IOException {
    if (mode == WriteMode.APPEND) {
      return List.of();
    }
    List<Map.Entry<T, ListedFile>> all = whole != null ? whole : read(file -> true);
    if (!all.stream()
        .map(entry -> entry.getValue().path())
        .collect(Collectors.toSet())
        .containsAll(kept)) {
      throw new IllegalStateException("a file that is to stay is not in the version that was read");
    }
    return all.stream()
        .filter(entry -> !kept.contains(entry.getValue().path()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
