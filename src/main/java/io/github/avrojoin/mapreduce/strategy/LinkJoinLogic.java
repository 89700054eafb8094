package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.SortingJoin;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.operator.stats.InputId;
import java.io.IOException;

/**
 * Joins the links of a {@link LinkLogic} with the right rows, by the right key. The mappers account
 * for the left rows, and the reducers for the right ones.
 */
record LinkJoinLogic(JoinSpec spec, int partitions, int reducers) implements TaskLogic {
  @Override
  public void map(Task task) throws IOException {
    JoinOperator operator = JoinOperator.grouped(task, spec);
    while (task.nextSplit() && !task.slices().isEmpty()) {
      Side side = task.slices().get(0).input().equals(InputId.ONLY) ? Side.LEFT : Side.RIGHT;
      PageSender pages = task.sender(side, 0, partitions, reducers);
      KeyedSink sending =
          (key, row) -> pages.add(Hashes.among(Hashes.of(key), partitions), key, row);
      task.scanSplit(
          side == Side.LEFT
              ? sendingLinks(operator, sending)
              : operator.encoding(side, new RowEncoder(spec.right().payload())::encode, sending));
      pages.flush();
      operator.emitter.flush();
    }
    operator.finish();
  }

  private BatchSink sendingLinks(JoinOperator operator, KeyedSink sending) {
    KeyExtractor extractor = operator.extractor(Side.LEFT);
    Selection unmatched = new Selection();
    ByteSlice key = new ByteSlice();
    ByteSlice row = new ByteSlice();
    ByteSlice noRow = new ByteSlice();
    return links -> {
      Flat partners = links.column(links.width() - 2).flat();
      long[] isFirst = links.column(links.width() - 1).flat().longs;
      Flat payloads = extractor.encodedPayloads(links);
      unmatched.reset(0);
      for (int i = 0; i < links.size(); i++) {
        if (partners.nulls[i]) {
          unmatched.add(i);
          continue;
        }
        if (isFirst[i] == 1) {
          operator.emitter.matched(Side.LEFT, payloads.get(i, row));
        }
        sending.accept(partners.get(i, key), spec.emitsPairs() ? payloads.get(i, row) : noRow);
      }
      operator.emitter.unmatched(
          Side.LEFT, extractor.keys(links), extractor.payloads(links), unmatched);
    };
  }

  @Override
  public void reduce(Task task, ShuffleReader input) throws IOException {
    JoinOperator operator = JoinOperator.grouped(task, spec);
    SortingJoin join = new SortingJoin(Side.RIGHT, operator.emitter, task.spill());
    ShuffledPage.byPartition(
        input,
        page -> {
          task.stats()
              .count(new JoinCounters.ReducerRows(spec.step(), task.index()), page.page().rows());
          join.accept(page.side(), page.page());
        },
        partition -> join.finish());
    operator.finish();
  }
}
