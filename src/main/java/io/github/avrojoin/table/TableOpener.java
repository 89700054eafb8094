package io.github.avrojoin.table;

import io.github.avrojoin.format.ChangedFileException;
import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.Layout;
import io.github.avrojoin.format.RowFault;
import io.github.avrojoin.format.avro.AvroLayout;
import io.github.avrojoin.format.text.TextColumns;
import io.github.avrojoin.format.text.TextFile;
import io.github.avrojoin.key.Condition;
import io.github.avrojoin.problem.Feedback;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Limits;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.value.NumberPattern;
import io.github.avrojoin.value.Numbers;
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.value.Times;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Turns a request for a table into its files and its schema, reading only the start of each file.
 */
public final class TableOpener {
  private final Table table;
  private final Spelling spelling;
  private final List<String> wanted;
  private final Configuration conf;
  private final Feedback feedback;
  private Map<String, String> inferred = Map.of();
  private boolean warnedOfFolder;
  private final List<Condition> conditions;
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
    spelling =
        new Spelling(
            table.dateFormat().orElse(null),
            table.timestampFormat().orElse(null),
            table.numberFormat().orElse(null),
            table.decimalComma(),
            side);
    conditions = table.where().stream().map(Condition::parse).toList();
    name =
        table.name().orElse(table.paths().isEmpty() ? "stdin" : String.join(", ", table.paths()));
    checkOptions();
  }

  private void checkOptions() {
    String delimiter = table.delimiter().orElse(",");
    String quote = table.quote().orElse("");
    if (delimiter.isEmpty()
        || delimiter.contains("\n")
        || delimiter.contains("\r")
        || (!quote.isEmpty() && delimiter.contains(quote))) {
      throw Problem.invalid(
          Message.of("--delimiter must not be empty, or hold a line break or the quote."));
    }
    if (!quote.matches("[!-~]?")) {
      throw Problem.invalid(Message.of("--quote must be one visible ASCII character, or none."));
    }
    String escape = table.escape().map(String::valueOf).orElse("");
    if (!escape.matches("[!-~]?") || (!escape.isEmpty() && delimiter.contains(escape))) {
      throw Problem.invalid(
          Message.of("--escape must be one visible ASCII character, and none of the delimiter's."));
    }
    if (table.comment().filter(prefix -> prefix.matches("(?s).*[\\r\\n].*")).isPresent()) {
      throw Problem.invalid(Message.of("--comment cannot hold a line break."));
    }
    if (table.inferTypes() && table.allStrings()) {
      throw Problem.invalid(Message.of("--infer-types and --all-strings contradict each other."));
    }
    if (table.schema().filter(Types::isTooDeep).isPresent()) {
      throw Limits.tooDeep(name);
    }
    NumberPattern.check(spelling);
    List<String> named = table.columns().stream().filter(column -> !column.equals("_")).toList();
    if (named.contains("")
        || new HashSet<>(named).size() < named.size()
        || (named.isEmpty() && !table.columns().isEmpty())) {
      throw Problem.invalid(
          Message.of(
              "--columns needs names that differ and are not empty: {}",
              Words.list(table.columns())));
    }
    if (table.schema().isPresent() && table.schema().get().getType() != Schema.Type.RECORD) {
      throw Problem.invalid(
          Message.of("--schema must be a record, not {}.", Types.describe(table.schema().get())));
    }
  }

  /** {@code inferredTypes} are for its untyped columns, by their exact names. */
  public SourceTable open(Spool spool, Map<String, String> inferredTypes) {
    inferred = inferredTypes;
    try {
      FileFinder found = new FileFinder(table, conf, spool, feedback, this::mayHold);
      SourceTable opened =
          found.files().isEmpty() && !found.prunedBy().isEmpty()
              ? null
              : describe(found, found.files());
      if (opened == null) {
        // No folder is left, but the columns must come from somewhere.
        FileFinder all = new FileFinder(table, conf, spool, feedback, (column, value) -> true);
        opened = describe(all, all.files().stream().limit(1).toList());
        if (!storesAny(opened, found.prunedBy())) {
          return opened.withFiles(List.of());
        }
      }
      if (storesAny(opened, found.prunedBy())) {
        // A stored column wins over a folder's name, so the name proves nothing.
        FileFinder all = new FileFinder(table, conf, spool, feedback, (column, value) -> true);
        opened = describe(all, all.files());
      }
      Buckets.checkComplete(opened);
      return opened;
    } catch (RowFault fault) {
      throw fault.asBadData();
    } catch (ChangedFileException e) {
      throw Problem.failed(Disk.reason(e) + ".").because(e);
    } catch (IOException e) {
      throw Problem.invalid("Cannot read " + name + ": " + Disk.reason(e) + ".").because(e);
    } catch (StackOverflowError e) {
      throw Limits.tooDeep(name);
    }
  }

  private static boolean storesAny(SourceTable table, Set<String> columns) {
    return !columns.isEmpty()
        && table.files().stream()
            .anyMatch(
                file ->
                    !Collections.disjoint(
                        Column.names(Column.of(file.layout().schema())), columns));
  }

  /** Whether the rows of a {@code k=v} folder can meet the conditions on its column. */
  private boolean mayHold(String column, Optional<String> value) {
    List<Condition> own =
        conditions.stream().filter(condition -> condition.column().equals(column)).toList();
    if (own.isEmpty()) {
      return true;
    }
    Optional<Schema> declared = declaredType(column);
    Column field = Column.of(column, Types.nullable(declared.orElse(Types.STRING)));
    Schema record = Records.of("avrojoin.Folder", List.of(field));
    Row row =
        new Row(record)
            .wrap(
                Span.of(
                    value
                        .map(text -> Scan.encode(field, text))
                        .orElse(Types.encodedNull(field.type()))));
    return own.stream()
        .allMatch(
            condition ->
                condition
                    .compile(record, 0, declared.isEmpty(), spelling, this::warnOfFolder)
                    .test(row));
  }

  private void warnOfFolder(Message message) {
    if (!warnedOfFolder) {
      feedback.warning(Message.of("In the folders of {}, {}", Words.visible(name), message));
    }
    warnedOfFolder = true;
  }

  private Optional<Schema> declaredType(String column) {
    return Optional.ofNullable(table.types().get(column))
        .map(Types::named)
        .or(() -> table.schema().map(schema -> schema.getField(column)).map(Schema.Field::schema));
  }

  private SourceTable describe(FileFinder finder, List<FileFinder.Found> found) throws IOException {
    List<DataFile> files = new ArrayList<>();
    List<TextFile> texts = new ArrayList<>();
    Map<String, Schema> schemas = new HashMap<>();
    for (FileFinder.Found file : found) {
      try (FSDataInputStream in = Disk.open(file.path(), file.version(), file.name(), conf)) {
        if (AvroLayout.recognizes(in.readNBytes(DataFileConstants.MAGIC.length))) {
          files.add(dataFile(file, AvroLayout.read(file.name(), in, schemas)));
        } else if (file.name().endsWith(".avro")
            && file.version().length() < DataFileConstants.MAGIC.length) {
          throw Problem.badData(file.name() + " is truncated: it ends within its Avro header.");
        } else {
          texts.add(new TextFile(file.name(), in, table, spelling, wanted, feedback));
        }
      }
      // A file that has lost its rows meanwhile would be read by no task.
      file.version().require(file.path(), file.name(), conf);
      if (!files.isEmpty() && !texts.isEmpty()) {
        throw Problem.invalid(
            files.get(0).name()
                + " is Avro but "
                + texts.get(0).name()
                + " is not, and a table has one format. Pick its files with a glob.");
      }
    }
    Set<String> fromFolders = finder.partitionColumns();
    Set<String> untyped = new HashSet<>();
    Set<String> typesUsed = new HashSet<>();
    Schema schema;
    if (files.isEmpty()) {
      TextColumns columns = new TextColumns(texts, table, inferred, fromFolders, feedback);
      warnOfHeads(texts);
      for (int i = 0; i < texts.size(); i++) {
        files.add(dataFile(found.get(i), columns.layout(texts.get(i))));
      }
      schema = columns.schema();
      untyped.addAll(columns.untyped());
      typesUsed.addAll(columns.typesUsed());
    } else if (table.schema().isPresent()) {
      schema = Records.of(table.schema().get());
      AvroColumns.check(schema, files, fromFolders);
    } else {
      schema = AvroColumns.merge(files);
    }
    if (schema.getFields().isEmpty()) {
      throw Problem.invalid(
          Message.of(
              "{} is empty: it has no rows and no header. Name its columns with {} or --schema to"
                  + " read it as an empty table.",
              name,
              spelling.option("columns")));
    }
    if (found.isEmpty()) {
      feedback.notice(name + " has no file with any content, and is read as an empty table.");
    }
    Scan scan =
        new Scan(
            withFolderColumns(schema, fromFolders, untyped, typesUsed),
            untyped,
            spelling,
            conditions);
    check(scan);
    return new SourceTable(name, scan, files, finder.roots(), finder.links(), typesUsed);
  }

  /** One warning of each kind, however many files deserve it. */
  private void warnOfHeads(List<TextFile> texts) {
    Map<String, List<Message>> byKind = new LinkedHashMap<>();
    texts.forEach(
        text ->
            text.warnings()
                .forEach(
                    (kind, warning) ->
                        byKind.computeIfAbsent(kind, absent -> new ArrayList<>()).add(warning)));
    for (List<Message> alike : byKind.values()) {
      feedback.warning(
          Message.of(
              "{}{}",
              alike.get(0),
              alike.size() > 1
                  ? " Likewise in " + Words.count(alike.size() - 1, "more file") + "."
                  : ""));
    }
  }

  private static DataFile dataFile(FileFinder.Found file, Layout layout) {
    return new DataFile(file.name(), file.path().toUri(), file.version(), layout, file.partition());
  }

  private Schema withFolderColumns(
      Schema stored, Set<String> fromFolders, Set<String> untyped, Set<String> typesUsed) {
    List<Column> columns = new ArrayList<>(Column.of(stored));
    for (String column : fromFolders) {
      if (!Column.names(columns).contains(column)) {
        Optional<Schema> declared = declaredType(column);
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

  /** Finds the faults of the request that tasks would otherwise meet. */
  private void check(Scan scan) {
    List<String> names = Column.names(Column.of(scan.schema()));
    for (Condition condition : conditions) {
      if (Names.find(condition.column(), names) < 0) {
        Message advice =
            spelling.side().isEmpty()
                ? Message.NONE
                : Message.of(" To filter one table alone, use --left-where or --right-where.");
        throw Problem.invalid(
                Message.of("{}{}", Names.missing(condition.column(), names, name), advice))
            .within("where");
      }
      if (!condition.quoted()
          && names.contains(condition.value())
          && !Numbers.isPlain(Span.of(condition.value()))) {
        feedback.warning(
            Message.of(
                "--where compares {} with the text {}, though {} has a column of that name. Put the"
                    + " value in quotes to mean the text; --where cannot compare two columns.",
                Words.quote(condition.column()),
                Words.quote(condition.value()),
                Words.visible(name)));
      }
    }
    scan.filter(warning -> {});
    Times.ofDates(spelling);
    Times.ofTimestamps(spelling);
  }
}
