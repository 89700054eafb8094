package io.github.avrojoin.command;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.storage.publish.Staging;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Chooses where the jobs of a request keep their files. */
final class WorkFolder {
  private WorkFolder() {}

  /**
   * A free path that tasks can write: beside the output if they can reach that, so that publishing
   * is a rename.
   */
  static Path choose(Optional<Path> output, Staging staging, Capacity capacity, Configuration conf)
      throws IOException {
    Optional<Path> near =
        output.filter(
            path ->
                !FileSystems.isObjectStore(path)
                    && (capacity.embedded() || !FileSystems.isLocal(path)));
    if (near.isPresent()) {
      return staging.stageFor(near.get());
    }
    if (capacity.embedded()) {
      return FileSystems.fromLocal(staging.local().resolve("work"));
    }
    FileSystem shared = FileSystem.get(conf);
    Path parent =
        shared.exists(shared.getHomeDirectory())
            ? shared.getHomeDirectory()
            : shared.makeQualified(new Path("/tmp"));
    if (FileSystems.isObjectStore(parent)) {
      throw Problem.invalid(
          Message.of(
              "Jobs need a default file system that renames at once, such as HDFS, for their"
                  + " temporary files. {} is none; set one with -D fs.defaultFS=URI.",
              shared.getUri()));
    }
    return staging.beside(new Path(parent, "work"));
  }
}
