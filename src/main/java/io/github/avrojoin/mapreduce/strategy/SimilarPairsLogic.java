package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.LinkedRows;
import io.github.avrojoin.operator.match.Similar;
import io.github.avrojoin.operator.match.SimilarKey;
import io.github.avrojoin.operator.match.SimilarPairs;
import io.github.avrojoin.operator.match.TrigramOrder;
import io.github.avrojoin.operator.sort.PageCursor;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Sends the keys of both tables to the partitions of their rarest trigrams, and writes the pairs
 * that are similar.
 */
record SimilarPairsLogic(
    JoinSpec spec, Similar condition, TrigramOrder order, int partitions, int reducers)
    implements TaskLogic {
  /** A left key, and a right one as {@link LinkedRows#addPair} takes it. */
  static final Schema PAIR =
      Records.of(
          "avrojoin.SimilarPair",
          List.of(Column.of("key", Types.named("bytes")), Column.of("pair", Types.named("bytes"))));

  private static final ByteSlice NO_ROW = new ByteSlice();

  @Override
  public double mapShare() {
    return 0.2;
  }

  @Override
  public void map(Task task) throws IOException {
    while (task.nextSplit() && !task.slices().isEmpty()) {
      Side side = task.slices().get(0).input().side();
      PageSender pages = task.sender(side, 0, partitions, reducers);
      KeyExtractor extractor = new KeyExtractor(spec.side(side));
      SimilarKey parsed = new SimilarKey(spec.equalParts());
      BitSet sent = new BitSet();
      ByteSlice key = new ByteSlice();
      task.scanSplit(
          rows -> {
            Keys keys = extractor.keys(rows);
            for (int i = 0; i < keys.size(); i++) {
              if (keys.canMatch(i)) {
                send(keys.key(i, key), parsed.of(key, order), sent, pages);
              }
            }
          });
      pages.flush();
    }
  }

  private void send(ByteSlice key, SimilarKey parsed, BitSet sent, PageSender pages)
      throws IOException {
    sent.clear();
    for (int place = parsed.prefixLength(condition) - 1; place >= 0; place--) {
      int partition = Hashes.among(parsed.hash(place), partitions);
      if (!sent.get(partition)) {
        sent.set(partition);
        pages.add(partition, key, NO_ROW);
      }
    }
  }

  @Override
  public void reduce(Task task, ShuffleReader input) throws IOException {
    BatchingSink result = task.outputs().resultRows();
    ByteBuilder pair = new ByteBuilder();
    ByteBuilder row = new ByteBuilder();
    SimilarPairs.Sink writing =
        (left, right, rank) -> {
          pair.clear();
          LinkedRows.encodePair(right, rank, pair);
          row.clear();
          PageCursor.append(left, pair.slice(), row);
          result.accept(row.slice());
        };
    try (SimilarPairs pairs =
        new SimilarPairs(condition, spec.equalParts(), order, task.spill(), writing)) {
      ShuffledPage.byPartition(
          input,
          page -> page.forEach((key, none) -> pairs.add(page.side(), key)),
          partition -> pairs.finish(hash -> Hashes.among(hash, partitions) == partition));
    }
    result.flush();
  }
}
