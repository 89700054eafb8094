package io.github.avrojoin.planner.physical;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.MatchCondition;
import io.github.avrojoin.operator.match.RowIndex;
import io.github.avrojoin.operator.match.SideSpec;
import io.github.avrojoin.operator.stats.AscendingKeys;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;

/**
 * The size of one side after its conditions, cut down to the columns that are needed.
 *
 * @param bytes of keys and payloads
 * @param heapBytes of an index of them
 * @param storedBytes of its files
 * @param sampledRows how many rows the estimate rests on
 * @param keys how often each key is in the sample; null keys are not
 * @param exact whether the sample is the whole side
 * @param ascending whether the order of the sampled keys shows that none repeats
 */
public record Estimate(
    long rows,
    long bytes,
    long heapBytes,
    long storedBytes,
    long sampledRows,
    Map<Key, Integer> keys,
    boolean exact,
    boolean ascending) {
  private static final int MOST_KEY_BYTES = 8 << 20;

  static Estimate of(
      SourceTable table, SideSpec side, MatchCondition condition, int places, Configuration conf)
      throws IOException {
    KeyExtractor extractor = new KeyExtractor(side);
    Map<Key, Integer> keys = new HashMap<>();
    class Totals {
      long rows;
      long bytes;
      long keyBytes;
    }
    Totals seen = new Totals();
    AscendingKeys order = new AscendingKeys(true);
    Selection matchable = new Selection();
    Sampler.Coverage coverage =
        Sampler.sample(
            table,
            places,
            conf,
            batch -> {
              seen.rows += batch.size();
              Keys found = extractor.keys(batch);
              order.add(found, found.matchable(matchable));
              Flat payloads = extractor.encodedPayloads(batch);
              ByteSlice view = new ByteSlice();
              for (int i = 0; i < batch.size(); i++) {
                if (found.canMatch(i)) {
                  int keyBytes = found.key(i, view).length();
                  seen.bytes += keyBytes + payloads.get(i, view).length() + 3;
                  seen.keyBytes += keyBytes;
                  if (seen.keyBytes < MOST_KEY_BYTES) {
                    keys.merge(new Key(found.equalPart(i, view)), 1, Integer::sum);
                  }
                }
              }
            });
    return new Estimate(
        (long) (seen.rows * coverage.scale()),
        (long) (seen.bytes * coverage.scale()),
        (long) (condition.heapBytes(seen.bytes, seen.keyBytes, seen.rows) * coverage.scale()),
        table.bytes(),
        seen.rows,
        keys,
        coverage.whole() && seen.keyBytes < MOST_KEY_BYTES,
        order.areUnique());
  }

  /** A guess at the result of a join that has not run: each left row finds one partner. */
  public Estimate joinedWith(Estimate right) {
    long widened = bytes + rows * (right.bytes / Math.max(1, right.rows));
    return new Estimate(
        rows, widened, RowIndex.heapBytes(widened, rows), widened / 2, 0, Map.of(), false, false);
  }

  /** The share of the sampled rows whose key passes a test. */
  public double share(Predicate<Key> test) {
    return keys.entrySet().stream()
            .filter(entry -> test.test(entry.getKey()))
            .mapToLong(Map.Entry::getValue)
            .sum()
        / (double) Math.max(1, sampledRows);
  }

  @Override
  public String toString() {
    return (exact ? "" : "about ")
        + Display.count(rows, "row")
        + ", "
        + Display.size(bytes)
        + " of keys and needed columns";
  }
}
