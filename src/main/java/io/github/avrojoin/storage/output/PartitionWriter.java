package io.github.avrojoin.storage.output;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.NullTests;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.storage.format.RowWriter;
import io.github.avrojoin.storage.table.PartitionFolders;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows into {@code k=v} folders in bounded memory: the first few have a file open, and the
 * rows of the others are sorted and written last.
 */
final class PartitionWriter implements RowWriter {
  private static final long BYTES_PER_OPEN_FILE = 1 << 20;
  private static final int MOST_OPEN_FILES = 32;
  private static final int LONGEST_NAME = 255;

  /** Opens this task's file in a partition, whose path ends in a slash. */
  @FunctionalInterface
  interface Opener {
    RowWriter open(String partition) throws IOException;
  }

  private final Opener opener;
  private final List<Column> columns;
  private final List<Printer> printers;
  private final List<Predicate<Row>> nulls;
  private final Splicer values;
  private final Splicer rest;
  private final Row row;
  private final long mostOpen;
  private final Map<String, RowWriter> open = new HashMap<>();
  private final Sorter waiting;
  private final ByteBuilder lastValues = new ByteBuilder();
  private long rows;
  private String lastFolder = "";
  private @Nullable RowWriter lastWriter;

  PartitionWriter(Channel channel, Opener opener, Spill spill) {
    this.opener = opener;
    columns = Column.of(Records.project(channel.rows(), channel.partitionBy()));
    printers = columns.stream().map(column -> Printers.of(column.type())).toList();
    nulls =
        channel.partitionBy().stream().map(field -> NullTests.of(channel.rows(), field)).toList();
    values = Splicer.projecting(channel.rows(), channel.partitionBy());
    rest =
        Splicer.projecting(
            channel.rows(),
            IntStream.range(0, channel.rows().getFields().size())
                .boxed()
                .filter(field -> !channel.partitionBy().contains(field))
                .toList());
    row = new Row(channel.rows());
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
  public void accept(ByteSlice bytes) throws IOException {
    ByteSlice encoded = values.apply(row.wrap(bytes));
    if (lastFolder.isEmpty() || !encoded.sameAs(lastValues)) {
      lastValues.clear();
      encoded.copyTo(lastValues);
      lastFolder = folder(encoded);
      if (open.size() < mostOpen && !open.containsKey(lastFolder)) {
        open.put(lastFolder, opener.open(lastFolder));
      }
      lastWriter = open.get(lastFolder);
    }
    if (lastWriter != null) {
      lastWriter.accept(rest.apply(row));
    } else {
      waiting.accept(ByteSlice.of(lastFolder), rest.apply(row));
    }
  }

  private String folder(ByteSlice encoded) {
    StringBuilder folder = new StringBuilder();
    for (int i = 0; i < columns.size(); i++) {
      ByteBuilder text = new ByteBuilder(32);
      printers.get(i).print(encoded, text);
      if (text.length() == 0 && !nulls.get(i).test(row)) {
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
          RowWriter writer = open.get(folder.toString());
          if (writer == null) {
            closeOpen();
            writer = opener.open(folder.toString());
            open.put(folder.toString(), writer);
          }
          writer.accept(sorted);
        });
    closeOpen();
  }

  private void closeOpen() throws IOException {
    for (RowWriter writer : open.values()) {
      writer.close();
      rows += writer.rows();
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
