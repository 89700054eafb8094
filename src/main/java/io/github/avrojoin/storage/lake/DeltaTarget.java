package io.github.avrojoin.storage.lake;

import io.delta.kernel.data.Row;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.actions.Format;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.tablefeatures.TableFeature;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.SchemaUtils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A Delta table to write.
 *
 * @param base the version to build on; null for a new table
 * @param listing its files
 */
record DeltaTarget(
    @Nullable SnapshotImpl base,
    Listing<Row> listing,
    WriteMode mode,
    Path path,
    Configuration conf)
    implements LakeTarget {
  /**
   * The library commits to tables with these, but leaves what they demand to whoever writes the
   * files.
   */
  private static final Pattern NOT_HONOURED =
      Pattern.compile(
          "allowColumnDefaults|catalogManaged|collations.*|iceberg.*|materializePartitionColumns");

  static LakeTarget create(Path path, Configuration conf) {
    return new DeltaTarget(null, new Listing<>(visitor -> {}), WriteMode.CREATE, path, conf);
  }

  static LakeTarget after(
      SnapshotImpl base, Listing<Row> listing, WriteMode mode, Path path, Configuration conf) {
    Metadata metadata = base.getMetadata();
    Set<String> refused = new TreeSet<>();
    try {
      for (TableFeature feature :
          base.getProtocol().getImplicitlyAndExplicitlySupportedFeatures()) {
        if (!feature.hasKernelWriteSupport(metadata)
            || NOT_HONOURED.matcher(feature.featureName()).matches()) {
          refused.add(feature.featureName());
        }
      }
      if (refused.isEmpty()) {
        TableFeatures.validateKernelCanWriteToTable(
            base.getProtocol(), metadata, FileSystems.shown(path));
      }
    } catch (KernelException unknown) {
      throw Problem.invalid(String.valueOf(unknown.getMessage())).because(unknown);
    }
    if (!metadata
        .getConfiguration()
        .getOrDefault("delta.universalFormat.enabledFormats", "")
        .isEmpty()) {
      refused.add("universalFormat");
    }
    if (mode != WriteMode.APPEND && TableConfig.APPEND_ONLY_ENABLED.fromMetadata(metadata)) {
      throw Problem.invalid("it is appendOnly, so none of its rows may be replaced");
    }
    if (mode != WriteMode.APPEND && TableConfig.CHANGE_DATA_FEED_ENABLED.fromMetadata(metadata)) {
      throw Problem.invalid(
          "it has a change feed (changeDataFeed, delta.enableChangeDataFeed), which avrojoin does"
              + " not write, so it can only append");
    }
    // Rows that move to another file would have to take their ids along.
    if (mode == WriteMode.REVISE && TableConfig.ROW_TRACKING_ENABLED.fromMetadata(metadata)) {
      refused.add("rowTracking");
    }
    if (!refused.isEmpty()) {
      throw Problem.invalid(
          "avrojoin does not honour its writer "
              + (refused.size() == 1 ? "feature " : "features ")
              + String.join(", ", refused));
    }
    return new DeltaTarget(base, listing, mode, path, conf);
  }

  @Override
  public Optional<Path> folder() {
    return Optional.of(path);
  }

  @Override
  public List<Column> columns() {
    return base == null
        ? List.of()
        : Column.of(DeltaTypes.of(base.getSchema(), base.getTableProperties()).record);
  }

  @Override
  public List<String> partitionedBy() {
    return base == null ? List.of() : base.getPartitionColumnNames();
  }

  @Override
  public NextVersion next(List<Column> added, List<String> partitionBy) {
    StructType schema =
        DeltaTypes.adding(base == null ? new StructType() : base.getSchema(), added);
    Metadata metadata =
        base == null
            ? new Metadata(
                UUID.randomUUID().toString(),
                Optional.empty(),
                Optional.empty(),
                new Format(),
                schema.toJson(),
                schema,
                VectorUtils.buildArrayValue(partitionBy, StringType.STRING),
                Optional.of(System.currentTimeMillis()),
                VectorUtils.stringStringMapValue(Map.of()))
            : base.getMetadata();
    if (!added.isEmpty()) {
      try {
        // A name may hold spaces without column mapping, as in deltalake, which cannot write with
        // it.
        SchemaUtils.validateSchema(schema, true, false, false);
      } catch (KernelException e) {
        throw Problem.invalid(String.valueOf(e.getMessage())).because(e);
      }
      metadata = metadata.withNewSchema(schema);
      metadata =
          ColumnMapping.updateColumnMappingMetadataIfNeeded(metadata, base == null)
              .orElse(metadata);
    }
    return new DeltaVersion(this, metadata, !added.isEmpty());
  }
}
