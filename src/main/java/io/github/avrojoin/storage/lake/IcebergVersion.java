package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.format.StoredField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** The next snapshot of an Iceberg table, which a transaction of Iceberg's library commits. */
final class IcebergVersion implements NextVersion {
  private final IcebergTarget table;
  private final Schema schema;
  private final PartitionSpec spec;
  private final List<NestedField> added;
  private final @Nullable Snapshot read;
  private final IcebergPartitioning partitioning;

  /** {@code added} are the columns that a table gains, unless it is new. */
  IcebergVersion(IcebergTarget table, Schema schema, PartitionSpec spec, List<NestedField> added) {
    this.table = table;
    this.schema = schema;
    this.spec = spec;
    this.added = added;
    BaseTable base = table.base();
    read = base == null ? null : base.currentSnapshot();
    partitioning =
        IcebergPartitioning.of(
            spec, new IcebergTypes(NameMapping.empty()).columns(schema.asStruct()));
  }

  @Override
  public org.apache.avro.Schema rows() {
    return partitioning.input();
  }

  @Override
  public List<StoredField> stored() {
    return IcebergTypes.stored(schema.columns());
  }

  @Override
  public List<RowTransform> partitioning() {
    return List.of(partitioning);
  }

  @Override
  public List<Integer> partitionBy() {
    return IntStream.range(schema.columns().size(), partitioning.output().getFields().size())
        .boxed()
        .toList();
  }

  @Override
  public boolean commit(List<NewFile> files, Set<Path> kept, Optional<Path> staged)
      throws IOException {
    try {
      Transaction transaction = table.start().with(schema, spec, staged);
      if (!added.isEmpty()) {
        IcebergTarget.adding(added, transaction.updateSchema()).commit();
      }
      if (!transaction.table().schema().asStruct().equals(schema.asStruct())) {
        throw new IOException("its catalog gave the columns other ids than the files have");
      }
      List<DataFile> moved = moveInto(transaction.table(), files);
      if (table.mode() == WriteMode.CREATE || table.listing().isBlind(table.mode())) {
        AppendFiles append = transaction.newAppend();
        moved.forEach(append::appendFile);
        append.commit();
      } else {
        OverwriteFiles overwrite = removing(kept, transaction.newOverwrite());
        moved.forEach(overwrite::addFile);
        overwrite.commit();
      }
      transaction.commitTransaction();
      return true;
    } catch (ValidationException | CommitFailedException | AlreadyExistsException conflict) {
      return false;
    }
  }

  private OverwriteFiles removing(Set<Path> kept, OverwriteFiles overwrite) throws IOException {
    if (table.mode() == WriteMode.OVERWRITE) {
      overwrite.overwriteByRowFilter(Expressions.alwaysTrue());
    } else {
      table
          .listing()
          .removedBy(table.mode(), kept)
          .forEach(task -> overwrite.deleteFile(task.file()));
    }
    if (read != null) {
      overwrite.validateFromSnapshot(read.snapshotId());
    }
    // A key may be in any partition, so any new row or delete is a conflict.
    return overwrite
        .conflictDetectionFilter(Expressions.alwaysTrue())
        .validateNoConflictingData()
        .validateNoConflictingDeletes();
  }

  private List<DataFile> moveInto(Table next, List<NewFile> files) throws IOException {
    LocationProvider places = LocationProviders.locationsFor(next.location(), next.properties());
    MetricsConfig modes = MetricsConfig.forTable(next);
    // A reader orders the files of one commit by their paths.
    String stem = UUID.randomUUID().toString();
    List<DataFile> entries = new ArrayList<>();
    for (NewFile file : files) {
      PartitionData partition = IcebergPartitioning.partitionOf(file.partition, next.spec());
      String name = String.format(Locale.ROOT, "%05d-%s.parquet", entries.size(), stem);
      DataFiles.Builder entry =
          DataFiles.builder(next.spec())
              .withFormat(FileFormat.PARQUET)
              .withFileSizeInBytes(file.length())
              .withMetrics(IcebergMetrics.of(file.metrics, schema, modes));
      entries.add(
          (next.spec().isUnpartitioned()
                  ? entry.withPath(places.newDataLocation(name))
                  : entry
                      .withPath(places.newDataLocation(next.spec(), partition, name))
                      .withPartition(partition))
              .build());
    }
    InParallel.forEach(
        IntStream.range(0, files.size()).boxed().toList(),
        InParallel.threadsFor(table.files().locate(next.location())),
        i -> files.get(i).moveTo(table.files().locate(entries.get(i).location())));
    return entries;
  }
}
