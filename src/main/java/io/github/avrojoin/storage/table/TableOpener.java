package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.ChangedFileException;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Times;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.database.DatabaseTable;
import io.github.avrojoin.storage.database.Databases;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.lake.LakeAddress;
import io.github.avrojoin.storage.lake.LakeTable;
import io.github.avrojoin.storage.lake.Lakes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Turns a request for a table into its files and its schema, reading only the start of each file.
 */
public final class TableOpener {
  private static final int MOST_PATHS_IN_NAME = 3;

  private final Table table;
  private final ValueFormat valueFormat;
  private final List<String> wanted;
  private final Configuration conf;
  private final Feedback feedback;
  private Map<String, String> inferred = Map.of();

  private final TableConditions where;
  private final String name;

  /**
   * An opener of one table.
   *
   * @param side "left" or "right" where options can be given for one side, else empty
   * @param wanted columns that the request names, which help to find a header
   */
  public TableOpener(
      Table table, String side, List<String> wanted, Configuration conf, Feedback feedback) {
    this.table = table;
    this.wanted = wanted;
    this.conf = conf;
    this.feedback = feedback;
    valueFormat =
        new ValueFormat(
            table.dateFormat().orElse(null),
            table.timestampFormat().orElse(null),
            table.numberFormat().orElse(null),
            table.decimalComma(),
            side);

    name = table.name().orElse(nameOf(table.paths()));
    where = new TableConditions(table, name, valueFormat);
    ReadingOptions.check(table, name, valueFormat);
  }

  /** A shell may have turned a glob into thousands of paths. */
  private static String nameOf(List<String> paths) {
    return paths.isEmpty()
        ? "stdin"
        : paths.size() <= MOST_PATHS_IN_NAME
            ? String.join(", ", paths)
            : paths.get(0) + " and " + Display.count(paths.size() - 1, "more path");
  }

  /** {@code inferredTypes} are for its untyped columns, by their exact names. */
  public OpenTable open(
      Spool spool, Databases databases, Lakes lakes, Map<String, String> inferredTypes) {
    inferred = inferredTypes;
    try {
      if (table.url().isPresent()) {
        return open(
            databases.at(table.url().get(), table, valueFormat.side()),
            Databases.fileOf(table.url().get()).stream().toList());
      }
      Optional<OpenTable> logged = openLakeTable(lakes);
      if (logged.isPresent()) {
        return logged.get();
      }
      FileFinder found = new FileFinder(table, conf, spool, feedback, where::mayHold);
      if (found.files().size() == 1 && found.partitionColumns().isEmpty()) {
        Optional<DatabaseTable> sqlite =
            databases.in(found.files().get(0), table, valueFormat.side());
        if (sqlite.isPresent()) {
          return open(sqlite.get(), found.roots());
        }
      }
      OpenTable opened =
          found.files().isEmpty() && !found.prunedBy().isEmpty()
              ? null
              : describe(found, found.files());
      if (opened == null) {
        // No folder is left, but the columns must come from somewhere.
        FileFinder all = new FileFinder(table, conf, spool, feedback, (column, value) -> true);
        opened = describe(all, all.files().stream().limit(1).toList());
        if (!storesAny(opened.source(), found.prunedBy())) {
          return new OpenTable(
              table,
              opened.source().withFiles(List.of()),
              opened.conditions(),
              opened.places(),
              opened.typesUsed());
        }
      }
      if (storesAny(opened.source(), found.prunedBy())) {
        // A stored column wins over a folder's name, so the name proves nothing.
        FileFinder all = new FileFinder(table, conf, spool, feedback, (column, value) -> true);
        opened = describe(all, all.files());
      }
      Buckets.checkComplete(opened.source(), opened.places());
      return opened;
    } catch (RowFault fault) {
      throw fault.asBadData();
    } catch (ChangedFileException e) {
      throw Problem.failed(FileSystems.reason(e) + ".").because(e);
    } catch (IOException e) {
      throw Problem.invalid("Cannot read " + name + ": " + FileSystems.reason(e) + ".").because(e);
    } catch (StackOverflowError e) {
      throw Limits.tooDeep(name);
    }
  }

  private Optional<OpenTable> openLakeTable(Lakes lakes) throws IOException {
    if (table.paths().size() != 1 || table.plainFiles()) {
      return Optional.empty();
    }
    Optional<LakeAddress> address =
        LoggedTables.lakeAt(table.paths().get(0), table.catalog(), conf);
    if (address.isEmpty()) {
      return Optional.empty();
    }
    Describer.Description stored =
        LakeTable.describe(
            address.get(), name, table, record -> where.ranges(record, inferred.keySet()), lakes);
    Path path = address.get().path();
    List<Path> places =
        Stream.concat(
                Stream.ofNullable(path),
                stored.files().stream()
                    .map(file -> file.path().getParent())
                    .filter(folder -> path == null || !folder.toString().startsWith(path + "/")))
            .distinct()
            .toList();
    OpenTable opened =
        open(
            new StoredTable(address.get().format().asFileFormat(), stored),
            Set.of(),
            Stream.ofNullable(path).toList(),
            places);
    // A partition can also fail a condition that is no range, such as one with !=.
    for (Expression condition : opened.conditions()) {
      opened = opened.withSource(FolderPruning.prune(opened.source(), condition));
    }
    return Optional.of(opened);
  }

  private static boolean storesAny(SourceTable table, Set<String> columns) {
    return !columns.isEmpty()
        && table.files().stream()
            .anyMatch(
                file ->
                    !Collections.disjoint(
                        Column.names(Column.of(file.layout().schema())), columns));
  }

  private OpenTable describe(FileFinder finder, List<InputFile> found) throws IOException {
    ReadContext context =
        new ReadContext(table, valueFormat, wanted, inferred, finder.partitionColumns(), feedback);
    StoredTable stored = StoredTable.of(found, context, conf);
    if (stored.description().schema().getFields().isEmpty()) {
      throw Problem.invalid(
          Message.of(
              "{} is empty: it has no rows and no header. Name its columns with {} or --schema to"
                  + " read it as an empty table.",
              name,
              valueFormat.option("columns")));
    }
    if (found.isEmpty()) {
      feedback.notice(name + " has no file with any content, and is read as an empty table.");
    }
    return open(
        stored,
        context.fromFolders(),
        finder.named(),
        Stream.concat(finder.roots().stream(), finder.links().stream()).toList());
  }

  private OpenTable open(DatabaseTable database, List<Path> places) throws IOException {
    // A reader schema finds columns by aliases too, so its names do not tell which are needed.
    database.want(column -> table.schema().isPresent());
    Table typed = table;
    for (Map.Entry<String, String> type : inferred.entrySet()) {
      typed = typed.withType(type.getKey(), type.getValue());
    }
    Describer.Description copy =
        StoredTable.of(
                List.of(database.file()),
                new ReadContext(typed, valueFormat, wanted, Map.of(), Set.of(), feedback),
                conf)
            .description();
    List<String> names = Column.names(Column.of(copy.schema()));
    Set<String> untyped = new HashSet<>(table.schema().isPresent() ? Set.of() : database.untyped());
    copy.typesUsed().stream()
        .map(column -> Names.find(column, names))
        .filter(place -> place >= 0)
        .map(names::get)
        .forEach(untyped::remove);
    OpenTable opened =
        open(
            new StoredTable(
                database.format(),
                new Describer.Description(copy.files(), copy.schema(), untyped, copy.typesUsed())),
            Set.of(),
            List.of(),
            places);
    return opened.withSource(
        new SourceTable(
            database.name(),
            database.format(),
            opened.source().scan(),
            opened.source().files(),
            OptionalLong.empty()));
  }

  private OpenTable open(
      StoredTable found, Set<String> fromFolders, List<Path> paths, List<Path> places) {
    Describer.Description stored = found.description();
    Set<String> untyped = new HashSet<>(stored.untyped());
    Set<String> typesUsed = new HashSet<>(stored.typesUsed());
    TableScan scan =
        new TableScan(
            withFolderColumns(stored.schema(), fromFolders, untyped, typesUsed),
            untyped,
            valueFormat);
    SourceTable source =
        SourceColumn.addTo(
            new SourceTable(name, found.format(), scan, stored.files(), OptionalLong.empty()),
            table,
            paths);
    OpenTable opened =
        new OpenTable(
            table,
            source,
            where.bind(source.columns(), untyped, inferred.keySet()),
            places,
            typesUsed);
    // Faults of the request that tasks would otherwise meet.

    Times.ofDates(valueFormat);
    Times.ofTimestamps(valueFormat);
    return opened;
  }

  private Schema withFolderColumns(
      Schema stored, Set<String> fromFolders, Set<String> untyped, Set<String> typesUsed) {
    List<Column> columns = new ArrayList<>(Column.of(stored));
    for (String column : fromFolders) {
      if (!Column.names(columns).contains(column)) {
        Optional<Schema> declared = PartitionFolders.declaredType(table, column);
        Optional<Schema> type =
            declared.or(() -> Optional.ofNullable(inferred.get(column)).map(Types::named));
        declared.ifPresent(any -> typesUsed.add(column));
        if (type.isEmpty()) {
          untyped.add(column);
        }
        columns.add(Column.of(column, Types.nullable(type.orElse(Types.STRING))));
      }
    }
    return Records.like(stored, columns);
  }
}
