package io.github.avrojoin.table;

import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.avro.AvroLayout;
import io.github.avrojoin.format.avro.Bucket;
import io.github.avrojoin.key.Domain;
import io.github.avrojoin.spec.BadDataException;
import io.github.avrojoin.words.Words;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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
  /** A merge holds this many files open at most. */
  public static final int MOST = 1024;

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
                  && Domain.of(read.schema()).equals(Domain.of(stored.schema()));
            });
  }

  /**
   * Refuses a folder that has lost a bucket, under any strategy. Files that were named one by one
   * may be any subset.
   */
  static void checkComplete(SourceTable table) {
    Map<Path, BitSet> missing = new LinkedHashMap<>();
    Set<Path> named = new HashSet<>(table.roots());
    for (DataFile file : table.files()) {
      Bucket bucket = bucketOf(file);
      if (bucket != null && !named.contains(file.path())) {
        missing
            .computeIfAbsent(
                file.path().getParent(),
                folder -> {
                  BitSet all = new BitSet();
                  all.set(0, bucket.count());
                  return all;
                })
            .clear(bucket.index());
      }
    }
    missing.forEach(
        (folder, indexes) -> {
          if (!indexes.isEmpty()) {
            throw new BadDataException(
                Disk.shown(folder)
                    + " is a bucketed table, but bucket "
                    + Words.list(indexes.stream().mapToObj(String::valueOf).toList())
                    + " is missing. Write it again, or name its files with a glob to read what is"
                    + " there.");
          }
        });
  }

  public static @Nullable Bucket bucketOf(DataFile file) {
    return file.layout() instanceof AvroLayout avro ? avro.bucket() : null;
  }
}
