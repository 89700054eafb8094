package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;

/** Where a cluster's file system keeps the blocks of a job's input. */
final class BlockMap {
  static final BlockMap NONE = new BlockMap(Map.of());
  private static final int MOST_HOSTS = 3;

  private final Map<URI, BlockLocation[]> byFile;

  private BlockMap(Map<URI, BlockLocation[]> byFile) {
    this.byFile = byFile;
  }

  static BlockMap of(Collection<SourceTable> tables, Configuration conf) throws IOException {
    List<DataFile> files =
        tables.stream()
            .flatMap(table -> table.files().stream())
            .filter(file -> !FileSystems.isObjectStore(file.path()))
            .toList();
    Map<URI, BlockLocation[]> byFile = new ConcurrentHashMap<>();
    InParallel.forEach(
        files,
        files.isEmpty() ? 1 : InParallel.threadsFor(files.get(0).path()),
        file ->
            byFile.put(
                file.uri(),
                FileSystems.of(file.path(), conf)
                    .getFileBlockLocations(file.path(), 0, file.length())));
    return new BlockMap(byFile);
  }

  /** The size of a file's blocks; 0 if it has only one. */
  long blockBytes(DataFile file) {
    return blockBytes(blocks(file));
  }

  private static long blockBytes(BlockLocation[] blocks) {
    return blocks.length > 1 ? blocks[0].getLength() : 0;
  }

  long largestBlock() {
    return byFile.values().stream().mapToLong(BlockMap::blockBytes).max().orElse(0);
  }

  private BlockLocation[] blocks(DataFile file) {
    return byFile.getOrDefault(file.uri(), new BlockLocation[0]);
  }

  /** The hosts that hold most of a split's bytes. */
  String[] hosts(List<InputSlice> split) throws IOException {
    Map<String, Long> held = new TreeMap<>();
    for (InputSlice inputSlice : split) {
      Slice slice = inputSlice.slice();
      for (BlockLocation block : blocks(slice.file())) {
        long common =
            Math.min(slice.to(), block.getOffset() + block.getLength())
                - Math.max(slice.from(), block.getOffset());
        if (common > 0) {
          for (String host : block.getHosts()) {
            held.merge(host, common, Long::sum);
          }
        }
      }
    }
    return held.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST_HOSTS)
        .map(Map.Entry::getKey)
        .toArray(String[]::new);
  }
}
