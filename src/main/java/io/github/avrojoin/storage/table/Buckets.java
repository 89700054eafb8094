package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.storage.format.Bucket;
import io.github.avrojoin.storage.format.DataFile;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A table that is one complete set of sorted buckets.
 *
 * @param fields the positions of the key's columns
 * @param files one for each bucket, in order
 */
public record Buckets(List<Integer> fields, List<DataFile> files) {
  public static Optional<Buckets> of(SourceTable table) {
    Bucket first = table.files().isEmpty() ? null : bucketOf(table.files().get(0));
    if (first == null || first.count() != table.files().size()) {
      return Optional.empty();
    }
    Map<Integer, DataFile> byIndex = new TreeMap<>();
    for (DataFile file : table.files()) {
      Bucket bucket = bucketOf(file);
      if (bucket == null
          || bucket.count() != first.count()
          || !bucket.columns().equals(first.columns())
          || !keepsKeys(table.schema(), file, bucket)) {
        return Optional.empty();
      }
      byIndex.put(bucket.index(), file);
    }
    List<Integer> fields =
        first.columns().stream().map(name -> table.schema().getField(name).pos()).toList();
    return byIndex.size() == first.count()
        ? Optional.of(new Buckets(fields, List.copyOf(byIndex.values())))
        : Optional.empty();
  }

  /** A reader schema may drop a key's column, or change how its values compare. */
  private static boolean keepsKeys(Schema table, DataFile file, Bucket bucket) {
    return bucket.columns().stream()
        .allMatch(
            name -> {
              Schema.Field read = table.getField(name);
              Schema.Field stored = file.layout().schema().getField(name);
              return read != null
                  && stored != null
                  && KeyDomain.of(read.schema()).equals(KeyDomain.of(stored.schema()));
            });
  }

  public static boolean anyIn(SourceTable table) {
    return table.files().stream().anyMatch(file -> bucketOf(file) != null);
  }

  /**
   * Refuses a folder that has lost a bucket, under any strategy. It may hold several whole sets.
   * Files that were named one by one may be any subset.
   */
  static void checkComplete(SourceTable table, List<Path> namedPaths) {
    record BucketSet(Path folder, List<String> columns, int count) {}
    Map<BucketSet, int[]> copies = new LinkedHashMap<>();
    Set<Path> named = new HashSet<>(namedPaths);
    for (DataFile file : table.files()) {
      Bucket bucket = bucketOf(file);
      if (bucket != null && !named.contains(file.path())) {
        BucketSet layout = new BucketSet(file.path().getParent(), bucket.columns(), bucket.count());
        copies.computeIfAbsent(layout, absent -> new int[bucket.count()])[bucket.index()]++;
      }
    }
    copies.forEach((layout, each) -> requireEven(layout.folder(), each));
  }

  private static void requireEven(Path folder, int[] copies) {
    int most = IntStream.of(copies).max().orElseThrow();
    boolean lost = IntStream.of(copies).anyMatch(count -> count == 0);
    List<String> odd =
        IntStream.range(0, copies.length)
            .filter(index -> copies[index] == (lost ? 0 : most))
            .mapToObj(String::valueOf)
            .toList();
    if (odd.size() < copies.length) {
      throw Problem.badData(
          FileSystems.shown(folder)
              + " is a table of "
              + Display.count(copies.length, "bucket")
              + (odd.size() == 1
                  ? ", but bucket " + odd.get(0) + " is"
                  : ", but buckets " + Display.list(odd) + " are")
              + (lost ? " missing" : " there more often than the others")
              + ". Write it again, or name its files with a glob to read what is there.");
    }
  }

  public static @Nullable Bucket bucketOf(DataFile file) {
    return file.layout().bucket();
  }
}
