package io.github.avrojoin.bench.check;

import io.github.avrojoin.bench.data.Folders;
import io.github.avrojoin.bench.data.Join;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A table's row count, and a checksum that ignores the order of rows and columns.
 *
 * <p>A row's hash depends only on the sum of its cells' hashes. So the digest of a join follows
 * from its inputs, and every engine is checked against an answer that none of them gave.
 */
record Digest(long rows, long checksum) {
  private static final long[] NO_ROWS = {};

  static Digest of(Path folder) throws IOException {
    return scan(folder, List.of(), List.of());
  }

  static Digest of(Join join) throws IOException {
    List<Map<Long, long[]>> partners = new ArrayList<>();
    for (Join.Step step : join.steps()) {
      partners.add(cellSumsByKey(step));
    }
    return scan(
        join.left().ensure(), join.steps().stream().map(Join.Step::leftKey).toList(), partners);
  }

  static Digest parse(String line) {
    String[] numbers = line.split(" ", 2);
    return new Digest(Long.parseLong(numbers[0]), Long.parseLong(numbers[1]));
  }

  String format() {
    return rows + " " + checksum;
  }

  private static Map<Long, long[]> cellSumsByKey(Join.Step step) throws IOException {
    Map<Long, long[]> sums = new ConcurrentHashMap<>();
    Folders.mapParts(
        step.right().ensure(),
        file -> {
          HashedRows.scan(
              file,
              List.of(step.rightKey()),
              (cellSum, keys) -> sums.merge(keys[0], new long[] {cellSum}, Digest::concat));
          return file;
        });
    sums.remove(Hashes.NULL);
    return sums;
  }

  private static long[] concat(long[] first, long[] second) {
    long[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }

  private static Digest scan(Path folder, List<String> keyNames, List<Map<Long, long[]>> partners)
      throws IOException {
    return Folders.mapParts(
            folder,
            file -> {
              var total = new Total(partners);
              HashedRows.scan(file, keyNames, (cellSum, keys) -> total.add(cellSum, keys, 0));
              return new Digest(total.rows, total.checksum);
            })
        .stream()
        .reduce(new Digest(0, 0), (a, b) -> new Digest(a.rows + b.rows, a.checksum + b.checksum));
  }

  /** Adds up each combination of a row with its partners in the other tables. */
  private static final class Total {
    private final List<Map<Long, long[]>> partners;
    private long rows;
    private long checksum;

    Total(List<Map<Long, long[]>> partners) {
      this.partners = partners;
    }

    void add(long cellSum, long[] keys, int step) {
      if (step == keys.length) {
        rows++;
        checksum += Hashes.mix(cellSum);
        return;
      }
      for (long partnerSum : partners.get(step).getOrDefault(keys[step], NO_ROWS)) {
        add(cellSum + partnerSum, keys, step + 1);
      }
    }
  }
}
