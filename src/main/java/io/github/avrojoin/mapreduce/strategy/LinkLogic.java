package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import io.github.avrojoin.mapreduce.shuffle.ShuffledPage;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.LinkedRows;
import io.github.avrojoin.operator.stats.InputId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;

/**
 * Shuffles the left rows and the similar pairs by the left key, and writes each row once for each
 * key of its partners.
 */
record LinkLogic(JoinSpec spec, int partitions, int reducers) implements TaskLogic {
  /** A left row, then a partner's key or null, and whether this is the row's first link. */
  static Schema linksOf(JoinSpec spec) {
    List<Column> columns = new ArrayList<>(Column.of(spec.left().input()));
    Set<String> taken = new HashSet<>(Column.names(columns));
    columns.add(Column.of(Names.claim("partner", taken), Types.nullable(Types.named("bytes"))));
    columns.add(Column.of(Names.claim("first", taken), Types.named("boolean")));
    return Records.of("avrojoin.Link", columns);
  }

  @Override
  public void map(Task task) throws IOException {
    KeyExtractor extractor = new KeyExtractor(spec.left());
    RowEncoder encoder = new RowEncoder(spec.left().input());
    BatchingSink links = task.outputs().resultRows();
    LinkedRows.Sink unlinked = writing(links);
    ByteSlice key = new ByteSlice();
    ByteSlice value = new ByteSlice();
    while (task.nextSplit() && !task.slices().isEmpty()) {
      boolean arePairs = task.slices().get(0).input().equals(InputId.ONLY);
      PageSender pages = task.sender(arePairs ? Side.RIGHT : Side.LEFT, 0, partitions, reducers);
      task.scanSplit(
          rows -> {
            Keys keys = arePairs ? new Keys().of(rows.column(0).flat()) : extractor.keys(rows);
            Flat values = arePairs ? rows.column(1).flat() : encoder.encode(rows);
            for (int i = 0; i < rows.size(); i++) {
              if (keys.canMatch(i)) {
                pages.add(
                    Hashes.among(Hashes.of(keys.key(i, key)), partitions),
                    key,
                    values.get(i, value));
              } else {
                unlinked.accept(values.get(i, value), null, true);
              }
            }
          });
      pages.flush();
      links.flush();
    }
  }

  private static LinkedRows.Sink writing(RowSink links) {
    ByteBuilder link = new ByteBuilder();
    return (row, partner, isFirst) -> {
      link.clear();
      row.copyTo(link);
      link.addLong(partner == null ? 0 : 1);
      if (partner != null) {
        partner.copySizedTo(link);
      }
      link.add(isFirst ? 1 : 0);
      links.accept(link.slice());
    };
  }

  @Override
  public void reduce(Task task, ShuffleReader input) throws IOException {
    BatchingSink links = task.outputs().resultRows();
    try (LinkedRows linked = new LinkedRows(spec, task.spill(), writing(links))) {
      ShuffledPage.byPartition(
          input,
          page -> page.forEach(page.side() == Side.LEFT ? linked::addRow : linked::addPair),
          partition -> linked.finish());
    }
    links.flush();
  }
}
