package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.FileVersion;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * What a file or a folder held at one time.
 *
 * @param files by their relative paths; that of a single file is empty
 */
public record Snapshot(Map<String, FileVersion> files) {
  public static Snapshot of(Path path, Configuration conf) throws IOException {
    Optional<FileStatus> status = FileSystems.status(path, conf);
    Map<String, FileVersion> files = new TreeMap<>();
    for (String relative :
        status.isEmpty()
            ? List.<String>of()
            : status.get().isDirectory() ? FileMoves.filesBelow(path, conf) : List.of("")) {
      files.put(
          relative,
          FileVersion.of(relative.isEmpty() ? path : FileSystems.child(path, relative), conf));
    }
    return new Snapshot(files);
  }
}
