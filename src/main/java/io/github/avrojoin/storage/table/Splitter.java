package io.github.avrojoin.storage.table;

import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Cuts a table's files into splits of even size. Small files share one. */
public final class Splitter {
  /** Opening a file costs about as much as reading this much of one. */
  private static final long OPEN_COST = 64 << 10;

  private Splitter() {}

  /**
   * The splits, in the order of the rows. The files named in {@code uncut} are read by one task
   * each.
   *
   * @param size gives that of the next split for the bytes that are left
   * @param blockBytes the size of a file's blocks, at whose ends it is best cut; 0 if it has none
   */
  public static List<List<Slice>> split(
      List<DataFile> files,
      LongUnaryOperator size,
      Set<String> uncut,
      ToLongFunction<DataFile> blockBytes) {
    List<List<Slice>> splits = new ArrayList<>();
    long left = files.stream().mapToLong(DataFile::length).sum();
    long splitBytes = size.applyAsLong(left);
    long room = 0;
    for (DataFile file : files) {
      boolean cuttable = file.layout().splittable() && !uncut.contains(file.name());
      long from = cuttable ? file.layout().dataStart() : 0;
      long block = blockBytes.applyAsLong(file);
      boolean followsBlocks = block > 0 && block <= splitBytes;
      if (followsBlocks) {
        room = 0;
      }
      while (from < file.length()) {
        if (room <= splitBytes / 10) {
          splits.add(new ArrayList<>());
          splitBytes = size.applyAsLong(left - from);
          room = splitBytes;
        }
        long end = from + room;
        if (followsBlocks) {
          end = (end + block / 2) / block * block;
        }
        long to =
            cuttable && file.length() > end + splitBytes / 10
                ? cut(file, from, end)
                : file.length();
        splits.get(splits.size() - 1).add(new Slice(file, from, to));
        room = followsBlocks ? 0 : room - (to - from) - Math.min(OPEN_COST, splitBytes / 100);
        from = to;
      }
      left -= file.length();
    }
    return splits;
  }

  /** The split point after {@code from} that is nearest to the wanted end. */
  private static long cut(DataFile file, long from, long wanted) {
    List<Long> points = file.layout().splitPoints();
    return points.isEmpty()
        ? wanted
        : Stream.concat(points.stream().filter(point -> point > from), Stream.of(file.length()))
            .min(Comparator.comparingLong(point -> Math.abs(point - wanted)))
            .orElseThrow();
  }

  /** The splits of groups that must not be cut. Small neighbours share one. */
  public static <T> List<List<T>> pack(
      List<List<T>> groups, ToLongFunction<T> bytes, long splitBytes) {
    Map<Long, List<T>> splits = new LinkedHashMap<>();
    long before = 0;
    for (List<T> group : groups) {
      splits.computeIfAbsent(before / splitBytes, absent -> new ArrayList<>()).addAll(group);
      before += group.stream().mapToLong(bytes).sum();
    }
    return List.copyOf(splits.values());
  }
}
