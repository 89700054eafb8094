package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.expression.ValueFault;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.RowReader;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a slice through its format's reader, drops the deleted rows, and gives the others the
 * table's columns.
 */
final class LakeReader implements RowReader {
  private final String file;
  private final LakeLayout layout;
  private final RowReader stored;
  private final Schema schema;
  private final Splicer splice;
  private final Row row;
  private final List<Predicate<Row>> deletedByValue = new ArrayList<>();
  private long rowsRead;

  LakeReader(
      Slice slice, LakeLayout layout, ScanRequest request, FSDataInputStream in, RejectSink rejects)
      throws IOException {
    this.layout = layout;
    file = slice.file().name();
    List<LakeField> wanted = request.columns().stream().map(layout.columns.fields::get).toList();
    schema = Records.project(layout.schema(), request.columns());
    row = new Row(schema);
    stored =
        layout.stored.open(
            new Slice(slice.file().with(layout.stored), slice.from(), slice.to()),
            storedRequest(wanted, request.predicates()),
            in,
            rejects);
    try {
      splice = Promotions.splice(stored.schema(), wanted, layout.constants);
      for (Deletes.ByValue deletes : layout.deletes.values()) {
        Splicer values =
            Promotions.splice(stored.schema(), deletes.all().columns.fields, layout.constants);
        Function<ByteSlice, Key> keys = deletes.all().keys();
        deletedByValue.add(
            read -> deletes.all().deletes(keys.apply(values.apply(read)), deletes.files()));
      }
    } catch (MalformedRowException e) {
      throw new RowFault(file, 0, 0, e.getMessage() + ".");
    }
  }

  private ScanRequest storedRequest(List<LakeField> wanted, List<ColumnRange> ranges) {
    List<Column> columns = Column.of(layout.stored.schema());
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
        predicates);
  }

  @Override
  public @Nullable Row next() throws IOException {
    try {
      for (Row read = stored.next(); read != null; read = stored.next()) {
        if (!isDeleted(read, layout.stored.numbersRows() ? stored.rowIndex() : rowsRead++)) {
          return row.wrap(splice.apply(read));
        }
      }
      return null;
    } catch (MalformedRowException | ArithmeticException e) {
      throw new RowFault(file, stored.position(), 0, e.getMessage() + ".");
    } catch (ValueFault fault) {
      throw new RowFault(file, stored.position(), 0, Message.of("{}.", fault.reason()));
    }
  }

  private boolean isDeleted(Row read, long index) {
    if (!layout.deletes.positions().isEmpty() && layout.deletes.positions().contains(index)) {
      return true;
    }
    for (Predicate<Row> deleted : deletedByValue) {
      if (deleted.test(read)) {
        return true;
      }
    }
    return false;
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
