package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.FileFormat;
import io.github.avrojoin.storage.format.Formats;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.ReadableFormat;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** A table as its files have it, before folders add their columns. */
record StoredTable(FileFormat format, Describer.Description description) {
  /** Looks at the start of a file before its describer does. */
  @FunctionalInterface
  interface Check {
    void of(InputFile file, FSDataInputStream in) throws IOException;
  }

  /** Describes plain files, which must all be of one format. */
  static StoredTable of(List<InputFile> files, ReadContext context, Configuration conf)
      throws IOException {
    ReadableFormat format =
        files.isEmpty() ? Formats.text() : formatOf(files.get(0), context.options(), conf);
    Describer describer = format.describer(context);
    lookAt(
        files,
        describer,
        (file, in) -> {
          ReadableFormat own = Formats.of(file, in, context.options());
          if (!own.equals(format)) {
            throw own.equals(Formats.text())
                ? mixed(files.get(0), format, file)
                : mixed(file, own, files.get(0));
          }
        },
        conf);
    return new StoredTable(format, describer.finish());
  }

  private static ReadableFormat formatOf(InputFile file, Table options, Configuration conf)
      throws IOException {
    try (FSDataInputStream in = FileSystems.open(file.path(), file.version(), file.name(), conf)) {
      return Formats.of(file, in, options);
    }
  }

  static void lookAt(List<InputFile> files, Describer describer, Check check, Configuration conf)
      throws IOException {
    int threads =
        files.isEmpty() || !describer.looksInParallel()
            ? 1
            : InParallel.threadsFor(files.get(0).path());
    InParallel.map(
            files,
            threads,
            file -> {
              Runnable adding;
              try (FSDataInputStream in =
                  FileSystems.open(file.path(), file.version(), file.name(), conf)) {
                check.of(file, in);
                adding = describer.look(file, in);
              }
              // A file that has lost its rows meanwhile would be read by no task.
              file.version().require(file.path(), file.name(), conf);
              return adding;
            })
        .forEach(Runnable::run);
  }

  private static Problem mixed(InputFile file, ReadableFormat format, InputFile other) {
    return Problem.invalid(
        file.name()
            + " is "
            + format.displayName()
            + " but "
            + other.name()
            + " is not, and a table has one format. Pick its files with a glob.");
  }
}
