package io.github.avrojoin.storage.output;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.table.PartitionFolders;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Writes rows into {@code k=v} folders in bounded memory: the first few have a file open, and the
 * rows of the others are sorted and written last.
 */
final class PartitionWriter implements BatchWriter {
  private static final long BYTES_PER_OPEN_FILE = 1 << 20;
  private static final int MOST_OPEN_FILES = 32;
  private static final int LONGEST_NAME = 255;

  /** Opens this task's file in a partition, whose path ends in a slash. */
  @FunctionalInterface
  interface Opener {
    BatchWriter open(String partition) throws IOException;
  }

  private final Opener opener;
  private final List<Column> columns;
  private final List<Printer> printers;
  private final Projection partitionColumns;
  private final Projection otherColumns;
  private final RowEncoder values;
  private final RowEncoder others;
  private final Schema stored;
  private final long mostOpen;
  private final Map<String, OpenPartition> open = new HashMap<>();
  private final Sorter waiting;
  private long rows;

  /** Rows are collected for each file, since those of one batch may go to any number of them. */
  private record OpenPartition(BatchWriter file, BatchingSink rows) {}

  PartitionWriter(Channel channel, Opener opener, Spill spill) {
    this.opener = opener;
    columns = Column.of(Records.project(channel.arranged(), channel.partitionBy()));
    printers = columns.stream().map(column -> Printers.of(column.type())).toList();
    List<Integer> rest =
        IntStream.range(0, channel.arranged().getFields().size())
            .boxed()
            .filter(field -> !channel.partitionBy().contains(field))
            .toList();
    stored = Records.project(channel.arranged(), rest);
    partitionColumns = Projection.of(channel.partitionBy());
    otherColumns = Projection.of(rest);
    values = new RowEncoder(Records.project(channel.arranged(), channel.partitionBy()));
    others = new RowEncoder(stored);
    mostOpen = mostOpen(spill);
    waiting = new Sorter(spill.shared(4));
  }

  private static long mostOpen(Spill spill) {
    return Math.min(MOST_OPEN_FILES, 1 + spill.budget() / 4 / BYTES_PER_OPEN_FILE);
  }

  /** The heap that the writer of each open file may fill. */
  static long bytesPerFile(Spill spill) {
    return spill.budget() / 2 / mostOpen(spill);
  }

  @Override
  public void accept(Batch batch) throws IOException {
    Batch named = partitionColumns.apply(batch);
    Flat encoded = values.encode(named);
    Flat rest = others.encode(otherColumns.apply(batch));
    ByteSlice value = new ByteSlice();
    String folder = "";
    OpenPartition partition = null;
    for (int i = 0; i < batch.size(); i++) {
      if (i == 0
          || !encoded
              .get(i, value)
              .sameAs(encoded.bytes, encoded.starts[i - 1], encoded.ends[i - 1])) {
        folder = folder(encoded.get(i, value), named, i);
        partition = open.size() < mostOpen ? opened(folder) : open.get(folder);
      }
      if (partition != null) {
        partition.rows.accept(rest.get(i, value));
      } else {
        waiting.accept(ByteSlice.of(folder), rest.get(i, value));
      }
    }
  }

  private OpenPartition opened(String folder) throws IOException {
    OpenPartition partition = open.get(folder);
    if (partition == null) {
      BatchWriter file = opener.open(folder);
      partition = new OpenPartition(file, new BatchingSink(stored, file));
      open.put(folder, partition);
    }
    return partition;
  }

  private String folder(ByteSlice encoded, Batch named, int row) {
    StringBuilder folder = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      ByteBuilder text = new ByteBuilder(32);
      printers.get(i).print(encoded, text);
      if (text.length() == 0 && !named.column(i).flat().nulls[row]) {
        throw emptyValue(columns.get(i).name());
      }
      String name = PartitionFolders.name(columns.get(i).name(), text.toString());
      if (ByteSlice.of(name).length() > LONGEST_NAME) {
        throw Problem.badData(
            Message.of(
                "--partition-by cannot make a folder for {}: its name would pass the limit of {}"
                    + " bytes.",
                Display.quote(name),
                LONGEST_NAME));
      }
      folder.append(name).append('/');
    }
    return folder.toString();
  }

  @Override
  public void close() throws IOException {
    closeOpen();
    waiting.drainTo(
        (folder, sorted) -> {
          if (!open.containsKey(folder.toString())) {
            closeOpen();
          }
          opened(folder.toString()).rows.accept(sorted);
        });
    closeOpen();
  }

  private void closeOpen() throws IOException {
    for (OpenPartition partition : open.values()) {
      partition.rows.flush();
      partition.file.close();
      rows += partition.file.rows();
    }
    open.clear();
  }

  @Override
  public long rows() {
    return rows;
  }

  private static Problem emptyValue(String column) {
    String name =
        Display.visible(
            column.matches("[A-Za-z_]\\w*") ? column : '"' + column.replace("\"", "\"\"") + '"');
    return Problem.badData(
        Message.of(
            "--partition-by cannot make a folder for the empty string in {}: it would read back as"
                + " null. If null is meant, give --add this expression: {}=nullif({}, '')",
            Display.quote(column),
            name,
            name));
  }
}
