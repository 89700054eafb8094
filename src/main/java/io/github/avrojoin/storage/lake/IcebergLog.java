package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.storage.format.FileSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;

/**
 * A snapshot of an Iceberg table, through Iceberg's library, which also says which deletes apply to
 * which file.
 */
final class IcebergLog implements TableLog {
  private final IcebergFiles files;
  private final IcebergDeletes deletes;
  private final TableScan scan;
  private final LakeSchema columns;
  private final BaseTable table;
  private final Listing<FileScanTask> listing = new Listing<>(this::list);

  /** {@code path} is the table's folder or a metadata file. */
  IcebergLog(
      TableOperations operations,
      IcebergFiles files,
      Optional<Long> snapshot,
      StoredFiles stored,
      Configuration conf) {
    this.files = files;
    table = new BaseTable(operations, "table", report -> {});
    TableMetadata metadata = operations.current();
    if (metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
      throw encrypted();
    }
    if (snapshot.isPresent() && metadata.snapshot(snapshot.get()) == null) {
      List<String> known =
          new ArrayList<>(
              metadata.snapshots().stream()
                  .map(each -> String.valueOf(each.snapshotId()))
                  .toList());
      Collections.reverse(known);
      throw Problem.invalid(
          "it has no snapshot "
              + snapshot.get()
              + (known.isEmpty() ? "" : ". From the newest, it has " + Display.list(known)));
    }
    TableScan current = table.newScan().includeColumnStats();
    scan = snapshot.map(current::useSnapshot).orElse(current);
    IcebergTypes types =
        new IcebergTypes(
            Optional.ofNullable(metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
                .map(NameMappingParser::fromJson)
                .orElseGet(NameMapping::empty));
    columns = types.columns(scan.schema().asStruct());
    deletes = new IcebergDeletes(scan, types, files, stored, conf);
  }

  /** {@code path} is the table's folder or a metadata file. */
  static TableLog at(
      Path path, Optional<Long> snapshot, StoredFiles stored, Configuration conf, Feedback feedback)
      throws IOException {
    IcebergFiles files = new IcebergFiles(conf);
    IcebergFolder folder = IcebergFolder.open(path, files, conf);
    if (!folder.file().equals(path)) {
      feedback.notice(
          Display.visible(
              FileSystems.shown(path) + " is read at " + folder.file().getName() + "."));
    }
    return new IcebergLog(folder, files, snapshot, stored, conf);
  }

  @Override
  public LakeTarget target(WriteMode mode) {
    if (table.operations() instanceof IcebergFolder folder) {
      folder.requireWritable();
    }
    return IcebergTarget.after(table, files, listing, mode);
  }

  private static Problem encrypted() {
    return Problem.invalid("it is encrypted, which avrojoin does not read");
  }

  @Override
  public String snapshot() {
    return scan.snapshot() == null ? "no snapshot" : "snapshot " + scan.snapshot().snapshotId();
  }

  @Override
  public LakeSchema columns() {
    return columns;
  }

  @Override
  public List<ListedFile> files(Predicate<ListedFile> wanted) throws IOException {
    List<Map.Entry<FileScanTask, ListedFile>> listed = new ArrayList<>(listing.read(wanted));
    // Manifests are read in parallel, so the files come in any order.
    listed.sort(
        Comparator.comparingLong(
                (Map.Entry<FileScanTask, ListedFile> entry) ->
                    Objects.requireNonNullElse(entry.getKey().file().dataSequenceNumber(), 0L))
            .thenComparing(entry -> entry.getValue().path()));
    List<Deletes> loaded = deletes.of(listed.stream().map(Map.Entry::getKey).toList());
    return IntStream.range(0, listed.size())
        .mapToObj(i -> listed.get(i).getValue().with(loaded.get(i)))
        .toList();
  }

  static ListedFile listed(
      ContentFile<?> file,
      IcebergFiles files,
      LakeSchema columns,
      Map<String, byte[]> constants,
      FileSummary statistics) {
    if (file.keyMetadata() != null) {
      throw encrypted();
    }
    return new ListedFile(
        files.locate(file.location()),
        file.fileSizeInBytes(),
        file.format().name().toLowerCase(Locale.ROOT),
        columns,
        constants,
        statistics,
        Deletes.none());
  }

  private Map<String, byte[]> constants(FileScanTask task) {
    Map<String, byte[]> constants = new HashMap<>();
    List<PartitionField> partition = task.spec().fields();
    for (int i = 0; i < partition.size(); i++) {
      PartitionField part = partition.get(i);
      for (LakeField field :
          part.transform().isIdentity() ? columns.fields : List.<LakeField>of()) {
        if (field.id() == part.sourceId()) {
          constants.put(
              field.name(),
              IcebergTypes.encode(task.file().partition().get(i, Object.class), field.type()));
        }
      }
    }
    return constants;
  }

  private void list(BiConsumer<FileScanTask, ListedFile> visitor) throws IOException {
    try (CloseableIterable<FileScanTask> tasks = scan.planFiles()) {
      for (FileScanTask task : tasks) {
        visitor.accept(
            task,
            listed(
                task.file(),
                files,
                columns,
                constants(task),
                new IcebergStatistics(task.file(), task.spec(), scan.schema(), columns)));
      }
    }
  }
}
