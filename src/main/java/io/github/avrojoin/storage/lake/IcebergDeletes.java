package io.github.avrojoin.storage.lake;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.storage.format.FileSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.ContentFileUtil;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Loads the deletes of a snapshot in the driver, so that each delete file is read once. */
final class IcebergDeletes {
  private static final String MOST_BYTES = "avrojoin.deletes.bytes";

  private final TableScan scan;
  private final IcebergTypes types;
  private final IcebergFiles files;
  private final StoredFiles stored;
  private final Configuration conf;
  private final Map<Set<Integer>, EqualityDeletes> byColumns = new HashMap<>();
  private final Map<String, Integer> equalityFiles = new HashMap<>();

  IcebergDeletes(
      TableScan scan,
      IcebergTypes types,
      IcebergFiles files,
      StoredFiles stored,
      Configuration conf) {
    this.scan = scan;
    this.types = types;
    this.files = files;
    this.stored = stored;
    this.conf = conf;
  }

  /** One for each data file, in their order. */
  List<Deletes> of(List<FileScanTask> tasks) throws IOException {
    Map<String, DeleteFile> positionFiles = new LinkedHashMap<>();
    Map<String, Map<String, Roaring64NavigableMap>> targets = new HashMap<>();
    List<Deletes> all = new ArrayList<>();
    for (FileScanTask task : tasks) {
      Roaring64NavigableMap positions = new Roaring64NavigableMap();
      Map<EqualityDeletes, BitSet> values = new LinkedHashMap<>();
      for (DeleteFile file : task.deletes()) {
        if (file.content() == FileContent.EQUALITY_DELETES) {
          EqualityDeletes deletes =
              byColumns.computeIfAbsent(Set.copyOf(file.equalityFieldIds()), this::forColumns);
          values.computeIfAbsent(deletes, absent -> new BitSet()).set(load(file, deletes));
        } else {
          // One file may hold many vectors.
          String name = file.location() + "@" + file.contentOffset();
          positionFiles.putIfAbsent(name, file);
          targets
              .computeIfAbsent(name, absent -> new HashMap<>())
              .put(task.file().location(), positions);
        }
      }
      all.add(
          new Deletes(
              positions,
              values.entrySet().stream()
                  .map(entry -> new Deletes.ByValue(entry.getKey(), entry.getValue()))
                  .toList()));
    }
    if (!tasks.isEmpty()) {
      InParallel.forEach(
          List.copyOf(positionFiles.entrySet()),
          InParallel.threadsFor(files.locate(tasks.get(0).file().location())),
          file -> addPositions(file.getValue(), requireNonNull(targets.get(file.getKey()))));
    }
    all.forEach(deletes -> deletes.positions().runOptimize());
    return all;
  }

  /** {@code targets} are the bitmaps of the data files that it applies to, by their locations. */
  private void addPositions(DeleteFile file, Map<String, Roaring64NavigableMap> targets)
      throws IOException {
    if (ContentFileUtil.isDV(file)) {
      byte[] bytes = new byte[Math.toIntExact(file.contentSizeInBytes())];
      try (FSDataInputStream in = FileSystems.open(files.locate(file.location()), conf)) {
        in.readFully(file.contentOffset(), bytes);
      }
      PositionDeleteIndex vector = PositionDeleteIndex.deserialize(bytes, file);
      targets.values().forEach(positions -> vector.forEach(position -> add(positions, position)));
      return;
    }
    LakeSchema columns =
        types.columns(
            new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS)
                .asStruct());
    ByteSlice in = new ByteSlice();
    ByteSlice path = new ByteSlice();
    stored.scan(
        IcebergLog.listed(file, files, columns, Map.of(), FileSummary.NONE),
        row -> {
          Roaring64NavigableMap positions =
              targets.get(in.set(row.bytes()).takeSized(path).toString());
          if (positions != null) {
            add(positions, in.takeLong());
          }
        });
  }

  private static void add(Roaring64NavigableMap positions, long position) {
    synchronized (positions) {
      positions.addLong(position);
    }
  }

  /** The columns may have been dropped since, and an older schema then has them. */
  private EqualityDeletes forColumns(Set<Integer> ids) {
    Schema schema =
        Stream.concat(
                Stream.of(scan.schema()),
                scan.table().schemas().values().stream()
                    .sorted(Comparator.comparingInt(Schema::schemaId).reversed()))
            .filter(candidate -> ids.stream().allMatch(id -> candidate.findField(id) != null))
            .findFirst()
            .orElseThrow(() -> Problem.invalid("a delete file goes by columns that it never had"));
    return new EqualityDeletes(types.columns(TypeUtil.select(schema, ids).asStruct()));
  }

  /** Takes in a file of equality deletes unless that has been done, and gives its number. */
  private int load(DeleteFile file, EqualityDeletes deletes) throws IOException {
    Integer known = equalityFiles.get(file.location());
    if (known != null) {
      return known;
    }
    int number = equalityFiles.size();
    equalityFiles.put(file.location(), number);
    long most = conf.getLongBytes(MOST_BYTES, Runtime.getRuntime().maxMemory() / 8);
    long others =
        byColumns.values().stream().mapToLong(EqualityDeletes::heapBytes).sum()
            - deletes.heapBytes();
    Function<ByteSlice, Key> keys = deletes.keys();
    stored.scan(
        IcebergLog.listed(file, files, deletes.columns, Map.of(), FileSummary.NONE),
        row -> {
          deletes.add(keys.apply(row.bytes()), number);
          if (others + deletes.heapBytes() > most) {
            throw Problem.invalid(
                "its equality deletes need more than "
                    + Display.size(most)
                    + " of heap. Compact the table, or give the run more heap and set "
                    + MOST_BYTES);
          }
        });
    return number;
  }
}
