package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.FileVersion;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.Formats;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.SchemaDescriber;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/** Opens the files that a log lists, on any thread. */
final class StoredFiles {
  private final Configuration conf;
  private final Map<String, SchemaDescriber.LayoutReader> layouts = new ConcurrentHashMap<>();

  StoredFiles(Configuration conf) {
    this.conf = conf;
  }

  /** A path of a log. Those of Amazon's own connectors lead to the same objects as Hadoop's. */
  static Path locate(String location, Configuration conf) {
    return FileSystems.resolve(
        conf.get("fs.s3.impl") == null ? location.replaceFirst("^s3n?://", "s3a://") : location,
        conf);
  }

  /** {@code table} says what it is part of. */
  DataFile describe(ListedFile listed, String table) throws IOException {
    DataFile file = describeUnopened(listed, table);
    ((LakeLayout) file.layout()).stored();
    return file;
  }

  /** The same, without reading any of it yet. */
  DataFile describeUnopened(ListedFile listed, String table) throws IOException {
    String name = FileSystems.shown(listed.path());
    FileVersion version;
    try {
      version = FileVersion.of(listed.path(), conf);
    } catch (FileNotFoundException | NoSuchFileException e) {
      throw Problem.badData(
              Display.visible(name)
                  + " is missing, though it is part of "
                  + table
                  + ". Have its old files been cleared away?")
          .because(e);
    }
    if (version.length() != listed.length()) {
      throw Problem.badData(
          Display.visible(name)
              + " has "
              + Display.count(version.length(), "byte")
              + ", but the log of its table says "
              + Display.number(listed.length())
              + ".");
    }
    InputFile file = new InputFile(name, listed.path(), version, Map.of());
    return file.with(new LakeLayout(() -> layout(listed, file), listed.columns(), listed, table));
  }

  private FileLayout layout(ListedFile listed, InputFile file) {
    FileLayout stored;
    try (FSDataInputStream in = FileSystems.open(listed.path(), conf)) {
      stored =
          layouts
              .computeIfAbsent(
                  listed.format(),
                  format -> Formats.readable(format).layoutsWithFieldIds().orElseThrow())
              .read(file, in);
    } catch (IOException e) {
      throw Problem.invalid(
              "Cannot read " + Display.visible(file.name()) + ": " + FileSystems.reason(e) + ".")
          .because(e);
    }
    if (Column.of(stored.schema()).stream().allMatch(column -> column.fieldId() < 0)
        && listed.columns().fields.stream().allMatch(field -> field.storedNames().isEmpty())) {
      throw Problem.badData(
          Display.visible(file.name()) + " has no field ids, and its table has no name mapping.");
    }
    return stored;
  }

  /** Shows each row of a delete file. */
  void scan(ListedFile listed, Consumer<Row> visitor) throws IOException {
    DataFile file = describe(listed, "the snapshot's deletes");
    ScanRequest all =
        new ScanRequest(
            IntStream.range(0, listed.columns().fields.size()).boxed().toList(), List.of(), null);
    try (FSDataInputStream in = file.open(conf);
        BatchReader rows =
            file.layout()
                .open(
                    file.whole(),
                    all,
                    in,
                    (fault, text) -> {
                      throw fault;
                    })) {
      RowEncoder encoder = new RowEncoder(rows.schema());
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        encoder.forEach(batch, visitor::accept);
      }
    }
  }
}
