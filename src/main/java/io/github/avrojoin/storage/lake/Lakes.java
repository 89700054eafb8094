package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.spec.AvroJoinException;
import io.github.avrojoin.storage.format.RowFault;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The lake tables of one request. Each is opened once, so that a commit builds on the very version
 * that was read.
 */
public final class Lakes implements AutoCloseable {
  final Configuration conf;
  final StoredFiles stored;
  private final Feedback feedback;
  private final Map<List<Object>, TableLog> logs = new HashMap<>();
  private final Map<String, IcebergCatalog> catalogs = new HashMap<>();
  private @Nullable Object revised;

  /** Work that calls a table's library. */
  @FunctionalInterface
  interface Work<T> {
    T run() throws IOException;
  }

  public Lakes(Configuration conf, Feedback feedback) {
    this.conf = conf;
    this.feedback = feedback;
    stored = new StoredFiles(conf);
  }

  TableLog log(LakeAddress table, Optional<Long> snapshot) throws IOException {
    List<Object> key = List.of(table.identity(), snapshot);
    TableLog log = logs.get(key);
    if (log == null) {
      Path path = table.path();
      log =
          path == null
              ? catalog(table).open(table.identifier(), snapshot, stored)
              : table.format() == LakeFormat.DELTA
                  ? new DeltaLog(path, snapshot, conf)
                  : IcebergLog.at(path, snapshot, stored, conf, feedback);
      logs.put(key, log);
    }
    return log;
  }

  private IcebergCatalog catalog(LakeAddress table) {
    return catalogs.computeIfAbsent(
        Objects.requireNonNull(table.catalog()), file -> new IcebergCatalog(file, conf));
  }

  /** Whether a catalog, which is about to be written to, has the table. */
  public boolean isListed(LakeAddress table) {
    return writing(table, () -> catalog(table).hasForWriting(table.identifier()));
  }

  /** Refuses a table that cannot be written in this way. */
  public LakeTarget target(LakeAddress table, WriteMode mode) {
    if (mode == WriteMode.REVISE) {
      revised = table.identity();
    }
    return writing(
        table,
        () -> {
          Path path = table.path();
          if (path != null) {
            LogFiles.requireExclusiveNames(path);
          }
          if (mode != WriteMode.CREATE) {
            return log(table, Optional.empty()).target(mode);
          }
          return path == null
              ? catalog(table).create(table.identifier())
              : table.format() == LakeFormat.DELTA
                  ? DeltaTarget.create(path, conf)
                  : IcebergTarget.create(path, conf);
        });
  }

  /** As {@link LakeTarget#next}, with messages that name the table. */
  public NextVersion plan(
      LakeAddress table, LakeTarget target, List<Column> added, List<String> partitionBy) {
    return writing(
        table,
        () -> {
          added.forEach(NewColumns::check);
          return target.next(added, partitionBy);
        });
  }

  /** As {@link NextVersion#commit}, and throws if another writer came first. */
  public void commit(
      LakeAddress table,
      NextVersion version,
      List<NewFile> files,
      Set<Path> kept,
      Optional<Path> staged)
      throws IOException {
    // After any other failure the commit may have been made, so its files stay.
    if (!writing(table, () -> version.commit(files, kept, staged))) {
      for (NewFile file : files) {
        file.withdraw();
      }
      throw Problem.failed(
          Display.visible(table.typed())
              + " was changed by another writer during the run, and is left as that made it. Run"
              + " this again.");
    }
  }

  private <T> T writing(LakeAddress table, Work<T> work) {
    return attempt("write", table.typed(), table, work);
  }

  /** Words a failure of the work, without the secrets of a catalog. */
  <T> T attempt(String verb, String name, LakeAddress table, Work<T> work) {
    try {
      return work.run();
    } catch (RowFault | AvroJoinException worded) {
      throw worded;
    } catch (IOException | RuntimeException e) {
      if (e instanceof Problem own && own.kind() == Problem.Kind.BAD_DATA) {
        throw own;
      }
      String reason =
          e instanceof Problem
              ? String.valueOf(e.getMessage())
              : FileSystems.reason(e).replaceFirst("^\\w+Exception: ", "");
      for (IcebergCatalog catalog : catalogs.values()) {
        reason = catalog.withoutSecrets(reason);
      }
      Message message =
          Message.of(
              "Cannot {} {}, {}: {}",
              verb,
              Display.visible(name),
              table.format().noun(),
              Display.visible(Display.cut(reason, 500)).replaceFirst("\\.?$", "."));
      Problem problem =
          e instanceof Problem
              ? Problem.invalid(message)
              : verb.equals("read") ? Problem.badData(message) : Problem.failed(message);
      // A stack trace would show the messages of a catalog's library as they are.
      throw problem.because(table.catalog() == null ? e : null);
    }
  }

  @Override
  public void close() {
    catalogs.values().forEach(catalog -> catalog.close());
  }

  /** Whether it is the base of an upsert in place, most of whose files may never be needed. */
  boolean isRevised(LakeAddress table) {
    return table.identity().equals(revised);
  }
}
