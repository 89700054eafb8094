package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.SchemaDescriber;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Describes a Delta or Iceberg table at one snapshot. */
public final class LakeTable {
  private LakeTable() {}

  /**
   * Lists a table, without the files that its conditions rule out.
   *
   * @param path its folder, or an Iceberg metadata file
   * @param wanted gives the ranges of the conditions, once the columns are known
   */
  public static Describer.Description describe(
      LakeFormat format,
      String name,
      Path path,
      Table request,
      Function<Schema, List<ColumnRange>> wanted,
      Configuration conf,
      Feedback feedback)
      throws IOException {
    StoredFiles stored = new StoredFiles(conf);
    TableLog log;
    List<ListedFile> listed;
    try {
      log =
          format == LakeFormat.DELTA
              ? new DeltaLog(path, request.snapshot(), conf)
              : new IcebergLog(path, request.snapshot(), stored, conf, feedback);
      // A reader schema may give a column another type, and so its conditions another meaning.
      List<ColumnRange> pruning =
          request.schema().isPresent() ? List.of() : wanted.apply(log.columns().record);
      listed = log.files(file -> pruning.stream().noneMatch(file::rulesOut));
    } catch (RowFault fault) {
      throw fault;
    } catch (IOException | RuntimeException e) {
      if (e instanceof Problem own && own.kind() == Problem.Kind.BAD_DATA) {
        throw own;
      }
      String reason = Display.visible(Display.cut(reason(e), 500)).replaceFirst("\\.?$", ".");
      Message message =
          Message.of("Cannot read {}, {}: {}", Display.visible(name), format.noun(), reason);
      throw (e instanceof Problem ? Problem.invalid(message) : Problem.badData(message)).because(e);
    }
    String table = format.noun() + " at " + log.snapshot();
    List<DataFile> files =
        InParallel.map(listed, InParallel.threadsFor(path), file -> stored.describe(file, table));
    Optional<Schema> reader = request.schema().map(Records::of);
    reader.ifPresent(schema -> SchemaDescriber.check(schema, files, Set.of()));
    return new Describer.Description(
        files, reader.orElse(log.columns().record), Set.of(), Set.of());
  }

  private static String reason(Exception failure) {
    return failure instanceof Problem
        ? String.valueOf(failure.getMessage())
        : FileSystems.reason(failure).replaceFirst("^\\w+Exception: ", "");
  }
}
