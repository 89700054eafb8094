package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeyHashes;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.JavaSerialization;
import io.github.avrojoin.mapreduce.task.SliceReader;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.stats.AscendingKeys;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.KeyObserver;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import org.apache.avro.Schema;

/**
 * Looks up the keys of a join's left table among the right one's, which are the first side file,
 * and counts by file.
 */
record SurveyLogic(JoinSpec spec, Schema rows, KeySpec key) implements TaskLogic {
  /** What is counted of a file. */
  enum Count {
    ROWS,
    NULL_KEYS,
    /** The rows that have a partner, and those that the scan does not pass on. */
    TOUCHED
  }

  /** One such count. */
  record InFile(Count count, String file) implements TaskStats.Counter {}

  /** The order of all the keys. */
  enum Order implements TaskStats.Statistic<AscendingKeys> {
    OF_ALL
  }

  @Override
  public void map(Task task) throws IOException {
    KeyHashes partners =
        task.shared(
            "partners",
            KeyHashes.class,
            () -> JavaSerialization.read(task.openSideFile(0), KeyHashes.class, task.conf()));
    KeyEncoder encoder = new KeyEncoder(rows, key);
    AscendingKeys order = new AscendingKeys(spec.observed().hasText());
    JoinStats found = new JoinStats();
    KeyObserver observer = new KeyObserver(spec.observed(), hot -> false, found);
    Selection chosen = new Selection();
    TaskStats stats = task.stats();
    while (task.nextSplit()) {
      for (InputSlice slice : task.slices()) {
        long rowsBefore = stats.scanCounts(InputId.ONLY).rows();
        long nullKeys = 0;
        long unmatched = 0;
        SliceReader reader = task.open(slice);
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          Keys keys = encoder.encode(batch);
          order.add(keys, keys.matchable(chosen));
          nullKeys += batch.size() - chosen.size();
          dropMatched(keys.hashes(), partners, chosen);
          unmatched += chosen.size();
          observer.sample(Side.LEFT, keys, chosen);
        }
        order.endRun();
        String file = slice.slice().file().name();
        long read = stats.scanCounts(InputId.ONLY).rows() - rowsBefore;
        stats.count(new InFile(Count.ROWS, file), read);
        stats.count(new InFile(Count.NULL_KEYS, file), nullKeys);
        stats.count(new InFile(Count.TOUCHED, file), read - nullKeys - unmatched);
      }
    }
    stats.add(Order.OF_ALL, order);
    stats.add(new JoinCounters.Stats(spec.step()), found);
  }

  private static void dropMatched(long[] hashes, KeyHashes partners, Selection rows) {
    int[] positions = rows.positions();
    int count = 0;
    for (int i = 0, size = rows.size(); i < size; i++) {
      if (!partners.contains(hashes[positions[i]])) {
        positions[count++] = positions[i];
      }
    }
    rows.setSize(count, false);
  }
}
