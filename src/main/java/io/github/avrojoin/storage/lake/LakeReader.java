package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.expression.ValueFault;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a slice through its format's reader, drops the deleted rows, and gives the others the
 * table's columns.
 */
final class LakeReader implements BatchReader {
  private final String file;
  private final LakeLayout layout;
  private final BatchReader stored;
  private final Schema schema;
  private final Projection projection;
  private final List<BiConsumer<Batch, boolean[]>> deletesByValue = new ArrayList<>();
  private final Selection live = new Selection();
  private final Batch liveRows;
  private long rowsRead;

  LakeReader(
      Slice slice, LakeLayout layout, ScanRequest request, FSDataInputStream in, RejectSink rejects)
      throws IOException {
    this.layout = layout;
    file = slice.file().name();
    List<LakeField> wanted = request.columns().stream().map(layout.columns.fields::get).toList();
    schema = Records.project(layout.schema(), request.columns());

    stored =
        layout
            .stored()
            .open(
                new Slice(slice.file().with(layout.stored()), slice.from(), slice.to()),
                storedRequest(wanted, request.predicates()),
                in,
                rejects);
    liveRows = new Batch(stored.schema().getFields().size());
    try {
      projection = Promotions.projection(stored.schema(), wanted, layout.constants);
      for (Deletes.ByValue deletes : layout.deletes.values()) {
        deletesByValue.add(marking(deletes));
      }
    } catch (MalformedRowException e) {
      throw new RowFault(file, 0, 0, e.getMessage() + ".");
    }
  }

  private ScanRequest storedRequest(List<LakeField> wanted, List<ColumnRange> ranges) {
    List<Column> columns = Column.of(layout.stored().schema());
    ToIntFunction<LakeField> place =
        field -> layout.constants.containsKey(field.name()) ? -1 : field.find(columns);
    List<ColumnRange> predicates = new ArrayList<>();
    // Rows that a reader skips are counted, and it cannot tell which of them are deleted.
    for (ColumnRange range : layout.deletes.isEmpty() ? ranges : List.<ColumnRange>of()) {
      LakeField field = layout.columns.field(range.column());
      int found = place.applyAsInt(field);
      if (found >= 0
          && Types.valueType(columns.get(found).type()).equals(Types.valueType(field.type()))) {
        predicates.add(range.on(columns.get(found).name()));
      }
    }
    return new ScanRequest(
        Stream.concat(
                wanted.stream(),
                layout.deletes.values().stream()
                    .flatMap(deletes -> deletes.all().columns.fields.stream()))
            .mapToInt(place)
            .filter(found -> found >= 0)
            .distinct()
            .sorted()
            .boxed()
            .toList(),
        predicates,
        null);
  }

  @Override
  public @Nullable Batch next() throws IOException {
    try {
      for (Batch read = stored.next(); read != null; read = stored.next()) {
        Batch kept = layout.deletes.isEmpty() ? read : withoutDeleted(read);
        if (kept.size() > 0) {
          return projection.apply(kept);
        }
      }
      return null;
    } catch (MalformedRowException | ArithmeticException e) {
      throw new RowFault(file, stored.position(), 0, e.getMessage() + ".");
    } catch (ValueFault fault) {
      throw new RowFault(file, stored.position(), 0, Message.of("{}.", fault.reason()));
    }
  }

  /** What marks the rows of a batch that some files delete by their values. */
  private BiConsumer<Batch, boolean[]> marking(Deletes.ByValue deletes) {
    Projection columns =
        Promotions.projection(stored.schema(), deletes.all().columns.fields, layout.constants);
    RowEncoder encoder = new RowEncoder(deletes.all().columns.record);
    Function<ByteSlice, Key> keys = deletes.all().keys();
    ByteSlice row = new ByteSlice();
    return (read, deleted) -> {
      Flat values = encoder.encode(columns.apply(read));
      for (int i = 0; i < read.size(); i++) {
        deleted[i] |= deletes.all().deletes(keys.apply(values.get(i, row)), deletes.files());
      }
    };
  }

  private Batch withoutDeleted(Batch read) {
    long first = layout.stored().numbersRows() ? stored.firstRowIndex() : rowsRead;
    rowsRead += read.size();
    boolean[] deleted = new boolean[read.size()];
    deletesByValue.forEach(deletes -> deletes.accept(read, deleted));
    live.reset(0);
    for (int i = 0; i < read.size(); i++) {
      if (!deleted[i] && !layout.deletes.positions().contains(first + i)) {
        live.add(i);
      }
    }
    return liveRows.select(read, live);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long skippedRows() {
    return stored.skippedRows();
  }

  @Override
  public long start() {
    return stored.start();
  }

  @Override
  public long position() {
    return stored.position();
  }

  @Override
  public long consumed() throws IOException {
    return stored.consumed();
  }

  @Override
  public boolean reachedEnd() {
    return stored.reachedEnd();
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }
}
