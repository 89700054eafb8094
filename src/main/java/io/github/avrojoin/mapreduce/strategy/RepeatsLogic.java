package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeysSink;
import io.github.avrojoin.operator.match.UngroupedKeys;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.KeyObserver;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import org.apache.avro.Schema;

/**
 * Reads a side's keys again and finds those that repeat, where their order has not proved that none
 * does.
 */
record RepeatsLogic(
    JoinSpec spec, Side side, Schema rows, KeySpec key, int partitions, int reducers)
    implements TaskLogic {
  static JoinStats.SideStats find(JoinSpec spec, Side side, SourceTable table, JobRunner runner)
      throws IOException {
    KeyScan scan = KeyScan.of(table, spec.side(side).key());
    double expansion = ShuffleSize.expansion(scan.table());
    ShuffleSize size = ShuffleSize.of((long) (table.bytes() * expansion), runner);
    return runner
        .run(
            new JobRequest(
                    "check the keys of " + table.name(),
                    new RepeatsLogic(
                        spec, side, scan.rows(), scan.key(), size.partitions(), size.reducers()))
                .reading(InputId.ONLY, scan.table())
                .shuffling(PageSender::schema, size.reducers(), expansion))
        .stats()
        .find(new JoinCounters.Stats(spec.step()))
        .orElseThrow()
        .side(side);
  }

  /** Spreads keys over so many partitions by their hashes, for {@link UngroupedKeys}. */
  static KeysSink sending(PageSender pages, int firstPartition, int partitions) {
    ByteSlice view = new ByteSlice();
    ByteSlice none = new ByteSlice();
    return (keys, chosen) -> {
      long[] hashes = keys.hashes();
      int[] positions = chosen.positions();
      for (int i = 0; i < chosen.size(); i++) {
        pages.add(
            firstPartition + Hashes.among(hashes[positions[i]], partitions),
            keys.key(positions[i], view),
            none);
      }
    };
  }

  @Override
  public void map(Task task) throws IOException {
    PageSender pages = task.sender(Side.LEFT, 0, partitions, reducers);
    KeysSink sender = sending(pages, 0, partitions);
    KeyEncoder encoder = new KeyEncoder(rows, key);
    Selection matchable = new Selection();
    task.scan(
        batch -> {
          Keys keys = encoder.encode(batch);
          sender.accept(keys, keys.matchable(matchable));
        });
    pages.flush();
  }

  @Override
  public void reduce(Task task, ShuffleReader input) throws IOException {
    JoinStats found = new JoinStats();
    KeyObserver observer = new KeyObserver(spec.observed(), hot -> false, found);
    UngroupedKeys keys = new UngroupedKeys(task.spill());
    ShuffledPage.byPartition(
        input, page -> keys.accept(page.page()), partition -> keys.reportTo(observer, side));
    task.stats().add(new JoinCounters.Stats(spec.step()), found);
  }
}
