package io.github.avrojoin.storage.lake;

import io.delta.kernel.Snapshot;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Encodings;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.FileSummary;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A version of a Delta table, through Delta Kernel, which refuses the table features that it does
 * not know.
 */
final class DeltaLog implements TableLog {
  private final Configuration conf;
  private final Path folder;
  private final Engine engine;
  private final Snapshot snapshot;
  private final LakeSchema columns;

  private final Listing<Row> listing = new Listing<>(this::list);

  DeltaLog(Path folder, Optional<Long> version, Configuration conf) {
    this.conf = conf;
    this.folder = folder;
    engine = DeltaFiles.engine(conf);
    SnapshotBuilder builder = TableManager.loadSnapshot(folder.toString());
    try {
      snapshot = version.map(builder::atVersion).orElse(builder).build(engine);
    } catch (KernelException | IllegalArgumentException e) {
      throw Problem.invalid(String.valueOf(e.getMessage())).because(e);
    }
    columns = DeltaTypes.of(snapshot.getSchema(), snapshot.getTableProperties());
  }

  @Override
  public String snapshot() {
    return "version " + snapshot.getVersion();
  }

  @Override
  public LakeSchema columns() {
    return columns;
  }

  @Override
  public List<ListedFile> files(Predicate<ListedFile> wanted) throws IOException {
    // The log gives the newest first, and in another order after each checkpoint.
    List<Map.Entry<Row, ListedFile>> files =
        listing.read(wanted).stream()
            .sorted(
                Comparator.comparingLong(
                        (Map.Entry<Row, ListedFile> entry) ->
                            action(entry.getKey()).getModificationTime())
                    .thenComparing(entry -> entry.getValue().path()))
            .toList();
    boolean hasVectors =
        files.stream().anyMatch(entry -> action(entry.getKey()).getDeletionVector().isPresent());
    return InParallel.map(
        files,
        hasVectors ? InParallel.threadsFor(folder) : 1,
        entry -> entry.getValue().with(deletes(entry.getKey())));
  }

  @Override
  public LakeTarget target(WriteMode mode) {
    return DeltaTarget.after((SnapshotImpl) snapshot, listing, mode, folder, conf);
  }

  private void list(BiConsumer<Row, ListedFile> visitor) throws IOException {
    try (CloseableIterator<FilteredColumnarBatch> batches =
        snapshot.getScanBuilder().build().getScanFiles(engine, true)) {
      while (batches.hasNext()) {
        try (CloseableIterator<Row> rows = batches.next().getRows()) {
          rows.forEachRemaining(row -> visitor.accept(row, listed(row)));
        }
      }
    }
  }

  /** The action that added a file of a scan. */
  static AddFile action(Row file) {
    return new AddFile(file.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL));
  }

  private ListedFile listed(Row row) {
    FileStatus file = InternalScanFileUtils.getAddFileStatus(row);
    Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.putAll(InternalScanFileUtils.getPartitionValues(row));
    Map<String, byte[]> constants = new HashMap<>();
    for (String column : snapshot.getPartitionColumnNames()) {
      LakeField field =
          columns.fields.get(Names.find(column, Column.names(Column.of(columns.record))));
      constants.put(field.name(), partitionValue(field, values.get(field.storedNames().get(0))));
    }
    FileSummary statistics =
        action(row)
            .getStatsJson()
            .<FileSummary>map(json -> new DeltaStatistics(json, columns))
            .orElse(FileSummary.NONE);
    return new ListedFile(
        StoredFiles.locate(file.getPath(), conf),
        file.getSize(),
        "parquet",
        columns,
        constants,
        statistics,
        Deletes.none());
  }

  /** The protocol makes the empty text a null of any type. */
  private static byte[] partitionValue(LakeField field, @Nullable String text) {
    if (text == null || text.isEmpty()) {
      return field.filler();
    }
    Schema type = Types.valueType(field.type());
    ByteBuilder encoded = new ByteBuilder();
    encoded.add(Encodings.prefix(type, field.type()).orElseThrow());
    try {
      Parsers.of(Kind.of(type) == Kind.BYTES ? Types.STRING : type, ValueFormat.PLAIN)
          .parse(ByteSlice.of(text), encoded);
    } catch (BadValueException e) {
      throw Problem.badData(
              Message.of(
                  "In a Delta table's partition of {}, {} {}.",
                  Display.quote(field.name()),
                  Display.quote(text),
                  e.predicate()))
          .because(e);
    }
    return encoded.toArray();
  }

  private Deletes deletes(Row file) {
    Deletes deletes = Deletes.none();
    DeletionVectorDescriptor vector =
        InternalScanFileUtils.getDeletionVectorDescriptorFromRow(file);
    if (vector != null) {
      deletes
          .positions()
          .add(
              DeletionVectorUtils.loadNewDvAndBitmap(engine, snapshot.getPath(), vector)
                  ._2
                  .toArray());
      deletes.positions().runOptimize();
    }
    return deletes;
  }
}
