package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg table to write.
 *
 * @param base the table as it was read; null for a new one
 * @param listing its files
 */
record IcebergTarget(
    @Nullable BaseTable base,
    IcebergFiles files,
    Listing<FileScanTask> listing,
    WriteMode mode,
    Optional<Path> folder,
    Start start)
    implements LakeTarget {
  /** Starts the transaction, which for a new table creates it with these columns and partitions. */
  @FunctionalInterface
  interface Start {
    Transaction with(Schema schema, PartitionSpec spec, Optional<Path> staged);
  }

  static LakeTarget create(Path path, Configuration conf) {
    IcebergFiles files = new IcebergFiles(conf);
    String location = path.toString().replaceFirst("^file:/", "file:///");
    return create(
        files,
        Optional.of(path),
        (schema, spec, staged) ->
            Transactions.createTableTransaction(
                path.getName(),
                IcebergFolder.staging(location, staged.orElseThrow(), files, conf),
                TableMetadata.newTableMetadata(schema, spec, location, Map.of()),
                report -> {}));
  }

  static LakeTarget create(IcebergFiles files, Optional<Path> folder, Start start) {
    return new IcebergTarget(
        null, files, new Listing<>(visitor -> {}), WriteMode.CREATE, folder, start);
  }

  static LakeTarget after(
      BaseTable base, IcebergFiles files, Listing<FileScanTask> listing, WriteMode mode) {
    for (NestedField field : TypeUtil.indexById(base.schema().asStruct()).values()) {
      if (field.writeDefault() != null) {
        throw Problem.invalid(
            "avrojoin does not honour the write-default of its column "
                + Display.quote(field.name()));
      }
    }
    return new IcebergTarget(
        base,
        files,
        listing,
        mode,
        Optional.of(files.locate(base.location())),
        (schema, spec, staged) -> base.newTransaction());
  }

  @Override
  public List<Column> columns() {
    return base == null
        ? List.of()
        : Column.of(new IcebergTypes(NameMapping.empty()).columns(base.schema().asStruct()).record);
  }

  @Override
  public List<String> partitionedBy() {
    if (base == null) {
      return List.of();
    }
    Schema schema = base.schema();
    return base.spec().fields().stream()
        .filter(field -> !field.transform().isVoid())
        .map(
            field ->
                field.transform().isIdentity()
                    ? schema.findColumnName(field.sourceId())
                    : field.transform() + "(" + schema.findColumnName(field.sourceId()) + ")")
        .toList();
  }

  @Override
  public NextVersion next(List<Column> added, List<String> partitionBy) {
    List<NestedField> fields = IcebergTypes.forNewColumns(added, new AtomicInteger());
    try {
      if (base != null) {
        return new IcebergVersion(
            this,
            fields.isEmpty() ? base.schema() : adding(fields, base.updateSchema()).apply(),
            base.spec(),
            fields);
      }
      Schema schema = TypeUtil.assignIncreasingFreshIds(new Schema(fields));
      PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
      partitionBy.forEach(spec::identity);
      return new IcebergVersion(this, schema, spec.build(), List.of());
    } catch (IllegalArgumentException | ValidationException e) {
      throw Problem.invalid(String.valueOf(e.getMessage())).because(e);
    }
  }

  static UpdateSchema adding(List<NestedField> fields, UpdateSchema update) {
    fields.forEach(field -> update.addColumn(null, field.name(), field.type()));
    return update;
  }
}
