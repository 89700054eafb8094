package io.github.avrojoin.storage.table;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.batch.Recast;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Resolution;
import io.github.avrojoin.data.row.SchemaMerge;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.ScanRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a scan in one file, whose schema may not be the table's. */
final class FileAdapter {
  private final TableScan scan;
  private final DataFile file;
  private final Schema wanted;

  /** Null too in the files that one job hands to the next, which have its values already. */
  private final @Nullable HiddenColumn hidden;

  private final List<Column> own;
  private final List<Column> stored;

  /** For each column that is read, its position in the file, or -1. */
  private final List<Integer> places = new ArrayList<>();

  /** The value of each column that the file does not hold. */
  private final Map<String, byte[]> fillers = new HashMap<>();

  FileAdapter(TableScan scan, DataFile file) {
    this.scan = scan;
    this.file = file;
    wanted = Records.project(scan.schema(), scan.columns());
    hidden = HiddenColumn.of(file.layout().schema()) == null ? HiddenColumn.of(wanted) : null;
    own = Column.of(scan.schema());
    stored = Column.of(file.layout().schema());
    Map<String, Integer> byName = positions(stored);
    for (int column : scan.columns()) {
      Integer named = byName.get(own.get(column).name());
      places.add(named != null ? named : SchemaMerge.find(own.get(column), own, stored));
    }
    // A file is bad whichever of its columns are asked for.
    for (Column column : own) {
      if (!byName.containsKey(column.name()) && SchemaMerge.find(column, own, stored) < 0) {
        fillers.put(column.name(), filler(column));
      }
    }
  }

  private byte[] filler(Column column) {
    String folderValue = file.partition().get(column.name());
    if (folderValue != null) {
      return PartitionFolders.encode(column, folderValue);
    }
    if (column.field().hasDefaultValue() || column.type().isNullable()) {
      return Resolution.encodedDefault(column.field());
    }
    throw Problem.badData(
        file.name()
            + " has no value for the column "
            + Display.quote(column.name())
            + ", whose type allows no null.");
  }

  private static Map<String, Integer> positions(List<Column> columns) {
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      positions.putIfAbsent(columns.get(i).name(), i);
    }
    return positions;
  }

  ScanRequest request() {
    // A predicate means the same in the file only if its column has the table's type there.
    List<ColumnRange> predicates = new ArrayList<>();
    for (int i = 0; i < places.size() && !scan.predicates().isEmpty(); i++) {
      Column column = own.get(scan.columns().get(i));
      Column found = places.get(i) < 0 ? null : stored.get(places.get(i));
      if (found != null && Types.valueType(found.type()).equals(Types.valueType(column.type()))) {
        scan.predicates().stream()
            .filter(predicate -> predicate.column().equals(column.name()))
            .forEach(predicate -> predicates.add(predicate.on(found.name())));
      }
    }
    return new ScanRequest(
        places.stream().filter(place -> place >= 0).distinct().sorted().toList(),
        predicates,
        hidden);
  }

  /** What drops, reorders, converts and fills in the columns of a reader's batches. */
  Projection projection(BatchReader reader) {
    List<Column> read = Column.of(reader.schema());
    Map<String, Integer> byName = positions(read);
    Projection projection = new Projection();
    Adaptation adaptation = new Adaptation(file.name(), scan.valueFormat());
    for (int i = 0; i < places.size(); i++) {
      Column column = own.get(scan.columns().get(i));
      if (i == places.size() - 1 && hidden != null) {
        projection.add(new HiddenValues(wanted, file, reader));
      } else if (places.get(i) >= 0) {
        int field = requireNonNull(byName.get(stored.get(places.get(i)).name()));
        projection.add(
            field,
            Recast.between(
                read.get(field).type(),
                column.type(),
                (from, to) -> adaptation.between(from, to, column.name())));
      } else {
        projection.addConstant(column.type(), requireNonNull(fillers.get(column.name())));
      }
    }
    return projection;
  }
}
