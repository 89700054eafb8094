package io.github.avrojoin.storage.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.delta.kernel.Operation;
import io.delta.kernel.TransactionCommitResult;
import io.delta.kernel.commit.CommitFailedException;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.ConcurrentWriteException;
import io.delta.kernel.exceptions.MaxCommitRetryLimitReachedException;
import io.delta.kernel.hook.PostCommitHook;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.TransactionImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.commit.DefaultFileSystemManagedTableOnlyCommitter;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterable;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Version;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.format.StoredField;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.Path;

/** The next version of a Delta table, which a transaction of Delta Kernel commits. */
final class DeltaVersion implements NextVersion {
  private static final DateTimeFormatter INSTANT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'", Locale.ROOT);
  private static final DateTimeFormatter LOCAL =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  private static final Pattern NOT_PLAIN = Pattern.compile("[^\\w=.%-]+");

  /** The log has a partition's values, so the name of its folder may be cut. */
  private static final int LONGEST_NAME = 255;

  private final DeltaTarget table;
  private final Metadata metadata;
  private final boolean hasNewColumns;
  private final Schema rows;
  private final List<StoredField> stored;
  private final List<Integer> partitionBy;

  DeltaVersion(DeltaTarget table, Metadata metadata, boolean hasNewColumns) {
    this.table = table;
    this.metadata = metadata;
    this.hasNewColumns = hasNewColumns;
    rows = DeltaTypes.of(metadata.getSchema(), metadata.getConfiguration()).record;
    stored =
        DeltaTypes.stored(
            metadata.getSchema(),
            ColumnMapping.isColumnMappingModeEnabled(
                ColumnMapping.getColumnMappingMode(metadata.getConfiguration())));
    partitionBy =
        VectorUtils.<String>toJavaList(metadata.getPartitionColumns()).stream()
            .map(name -> Names.find(name, metadata.getSchema().fieldNames()))
            .toList();
    if (partitionBy.stream().anyMatch(field -> kindOf(field) == Kind.BYTES)) {
      throw Problem.invalid(
          "avrojoin does not write partitions by a binary column, on whose text readers disagree");
    }
  }

  private Kind kindOf(int field) {
    return Kind.of(Types.valueType(rows.getFields().get(field).schema()));
  }

  @Override
  public Schema rows() {
    return rows;
  }

  @Override
  public List<StoredField> stored() {
    return stored;
  }

  @Override
  public List<RowTransform> partitioning() {
    return List.of();
  }

  @Override
  public List<Integer> partitionBy() {
    return partitionBy;
  }

  @Override
  public boolean commit(List<NewFile> files, Set<Path> kept, Optional<Path> staged)
      throws IOException {
    Path folder = staged.orElse(table.path());
    List<Row> actions = new ArrayList<>();
    for (Row file : table.listing().removedBy(table.mode(), kept)) {
      actions.add(
          SingleAction.createRemoveFileSingleAction(
              DeltaLog.action(file).toRemoveFileRow(true, Optional.empty())));
    }
    DeltaMetrics metrics = new DeltaMetrics(metadata.getSchema(), stored, partitionBy);
    // In the order of the rows, which a reader finds again by the files' times.
    long time = System.currentTimeMillis() - files.size();
    List<String> places =
        files.stream()
            .map(file -> plain(file.folders) + "part-" + UUID.randomUUID() + ".parquet")
            .toList();
    for (int i = 0; i < files.size(); i++) {
      NewFile file = files.get(i);
      actions.add(
          SingleAction.createAddFileSingleAction(
              AddFile.createAddFileRow(
                  metrics.columns,
                  new Path(null, null, places.get(i)).toUri().toString(),
                  VectorUtils.stringStringMapValue(partitionValues(file)),
                  file.length(),
                  time + i,
                  true,
                  Optional.empty(),
                  Optional.empty(),
                  Optional.empty(),
                  Optional.empty(),
                  Optional.of(metrics.of(file.metrics)))));
    }
    InParallel.forEach(
        IntStream.range(0, files.size()).boxed().toList(),
        InParallel.threadsFor(folder),
        i -> files.get(i).moveTo(FileSystems.child(folder, places.get(i))));
    Engine engine = DeltaFiles.engine(table.conf());
    try {
      checkpoint(
          transaction(folder)
              .commit(
                  engine,
                  CloseableIterable.inMemoryIterable(
                      Utils.toCloseableIterator(actions.iterator()))),
          engine);
      return true;
    } catch (ConcurrentWriteException conflict) {
      return false;
    } catch (MaxCommitRetryLimitReachedException e) {
      if (e.getCause() instanceof CommitFailedException failure && failure.isConflict()) {
        return false;
      }
      throw e;
    }
  }

  private Map<String, String> partitionValues(NewFile file) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < partitionBy.size(); i++) {
      int field = partitionBy.get(i);
      values.put(
          stored.get(field).name(),
          file.partition.get(i).map(text -> partitionValue(field, text)).orElse(null));
    }
    return values;
  }

  private String partitionValue(int field, String printed) {
    int bits = stored.get(field).bits();
    if (bits > 0 && new BigInteger(printed).bitLength() >= bits) {
      throw Problem.badData(
          printed
              + " does not fit the column "
              + Display.quote(Column.of(rows).get(field).name())
              + ", which the table stores as int"
              + bits
              + ".");
    }
    return switch (kindOf(field)) {
      case TIMESTAMP -> INSTANT.format(Instant.parse(printed).atOffset(ZoneOffset.UTC));
      case LOCAL_TIMESTAMP -> LOCAL.format(LocalDateTime.parse(printed));
      default -> printed;
    };
  }

  /** The library's builders add a column only with column mapping, which most tables lack. */
  private TransactionImpl transaction(Path folder) {
    SnapshotImpl base = table.base();
    Protocol before =
        base == null
            ? new Protocol(
                TransactionImpl.DEFAULT_READ_VERSION, TransactionImpl.DEFAULT_WRITE_VERSION)
            : base.getProtocol();
    Optional<Protocol> upgraded =
        hasNewColumns
            ? TableFeatures.autoUpgradeProtocolBasedOnMetadata(metadata, Set.of(), before)
                .map(upgrade -> upgrade._1)
            : Optional.empty();
    // On a retry the library does not look at the rows that others have added.
    Optional<Integer> retries =
        table.listing().isBlind(table.mode()) ? Optional.empty() : Optional.of(0);
    return new TransactionImpl(
        base == null,
        new io.delta.kernel.internal.fs.Path(folder.toString()),
        Optional.ofNullable(base),
        "avrojoin/" + Version.text(),
        base == null ? Operation.CREATE_TABLE : Operation.WRITE,
        base == null ? upgraded.or(() -> Optional.of(before)) : upgraded,
        hasNewColumns ? Optional.of(metadata) : Optional.empty(),
        DefaultFileSystemManagedTableOnlyCommitter.INSTANCE,
        Optional.empty(),
        Optional.empty(),
        retries,
        0,
        System::currentTimeMillis);
  }

  private static void checkpoint(TransactionCommitResult committed, Engine engine) {
    for (PostCommitHook hook : committed.getPostCommitHooks()) {
      try {
        if (hook.getType() == PostCommitHook.PostCommitHookType.CHECKPOINT) {
          hook.threadSafeInvoke(engine);
        }
      } catch (IOException | RuntimeException e) {
        // The version is committed, and a checkpoint only shortens its reading.
      }
    }
  }

  /**
   * The folders with only ASCII letters, digits and escapes. When deltalake removes a file it
   * spells any other path anew, which Java's readers then do not match or parse.
   */
  private static String plain(String folders) {
    return Stream.of(folders.split("/", -1))
        .map(
            folder ->
                NOT_PLAIN
                    .matcher(folder)
                    .replaceAll(
                        run ->
                            HexFormat.of()
                                .withPrefix("%")
                                .withUpperCase()
                                .formatHex(run.group().getBytes(UTF_8))))
        .map(folder -> folder.substring(0, Math.min(folder.length(), LONGEST_NAME)))
        .collect(Collectors.joining("/"));
  }
}
