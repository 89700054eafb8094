package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.storage.format.FileMetrics;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A data file on its way into a table. */
public final class NewFile {
  /** The {@code k=v} folders of its partition, each with a slash. */
  final String folders;

  /** The values that those name. */
  final List<Optional<String>> partition;

  final FileMetrics metrics;
  private final long length;
  private final Mover mover;
  private final Configuration conf;
  private @Nullable Path moved;

  /** Brings the file to a free path. */
  @FunctionalInterface
  public interface Mover {
    void moveTo(Path place) throws IOException;
  }

  public NewFile(
      long length,
      Mover mover,
      String folders,
      List<Optional<String>> partition,
      FileMetrics metrics,
      Configuration conf) {
    this.length = length;
    this.mover = mover;
    this.folders = folders;
    this.partition = partition;
    this.metrics = metrics;
    this.conf = conf;
  }

  long length() {
    return length;
  }

  void moveTo(Path place) throws IOException {
    moved = place;
    mover.moveTo(place);
    LogFiles.sync(place);
  }

  /** Takes it out of a table that has not committed it. */
  void withdraw() throws IOException {
    if (moved != null) {
      FileSystems.delete(moved, conf);
    }
  }
}
