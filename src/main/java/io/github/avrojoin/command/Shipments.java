package io.github.avrojoin.command;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.storage.database.DatabaseTable;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Copies local files to where a cluster's tasks can read them, each only once. */
final class Shipments {
  private static final long MOST_SHIPPED_BYTES = 1L << 30;

  private final Configuration conf;
  private final Map<List<Object>, WorkFile> shipped = new HashMap<>();

  Shipments(Configuration conf) {
    this.conf = conf;
  }

  SourceTable ship(SourceTable table, JobRunner runner) throws IOException {

    long localBytes =
        table.files().stream()
            .filter(file -> FileSystems.isLocal(file.path()))
            .mapToLong(DataFile::length)
            .sum();
    // The copy of a database's table is none that the user could upload.
    if (localBytes > MOST_SHIPPED_BYTES && DatabaseTable.of(table.format()).isEmpty()) {
      throw Problem.invalid(
          table.name()
              + " has "
              + Display.size(localBytes)
              + " on this machine, and the limit for sending local files to the cluster is "
              + Display.size(MOST_SHIPPED_BYTES)
              + ". Upload it with hadoop fs -put.");
    }
    List<DataFile> files = new ArrayList<>();
    for (DataFile file : table.files()) {
      files.add(FileSystems.isLocal(file.path()) ? file.copiedTo(ship(file, runner)) : file);
    }
    return table.withFiles(files);
  }

  private WorkFile ship(DataFile file, JobRunner runner) throws IOException {
    List<Object> key = List.of(file.uri(), file.version());
    WorkFile copy = shipped.get(key);
    if (copy == null) {
      try (InputStream in = file.open(conf)) {
        copy = WorkFileStream.copy(in, runner.newPath("shipped"), conf);
      }
      file.requireUnchanged(conf);
      shipped.put(key, copy);
    }
    return copy;
  }
}
