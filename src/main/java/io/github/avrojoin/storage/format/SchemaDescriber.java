package io.github.avrojoin.storage.format;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.SchemaMerge;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/** Describes a table whose files each hold their schema. Those merge, or meet the request's. */
public final class SchemaDescriber implements Describer {
  /** Reads the header or the footer of one file, on any thread. */
  @FunctionalInterface
  public interface LayoutReader {
    FileLayout read(InputFile file, FSDataInputStream in) throws IOException;
  }

  private final ReadContext context;
  private final LayoutReader layouts;
  private final List<DataFile> files = new ArrayList<>();

  /** Files that have one schema should share its object, so that it is merged only once. */
  public SchemaDescriber(ReadContext context, LayoutReader layouts) {
    this.context = context;
    this.layouts = layouts;
  }

  @Override
  public Runnable look(InputFile file, FSDataInputStream in) throws IOException {
    DataFile described = file.with(layouts.read(file, in));
    return () -> files.add(described);
  }

  @Override
  public Description finish() {
    GivenTypes given = new GivenTypes(context.options().types());
    IdentityHashMap<DataFile, Schema> kinds = new IdentityHashMap<>();
    List<DataFile> distinct = oneOfEachSchema(files);
    Set<String> valued = new HashSet<>();
    distinct.forEach(
        file ->
            Column.of(file.layout().schema()).stream()
                .filter(
                    column ->
                        !file.layout().nullColumns().contains(column.name())
                            && Kind.of(column.type()) != Kind.NULL)
                .forEach(column -> valued.add(folded(column.name()))));
    distinct.forEach(
        file -> kinds.put(file, given.applyTo(withoutIdleTypes(file.layout(), valued))));
    Optional<Schema> reader = context.options().schema().map(Records::of).map(given::applyTo);
    reader.ifPresent(
        schema ->
            check(
                schema, distinct, file -> requireNonNull(kinds.get(file)), context.fromFolders()));
    Schema schema =
        reader.orElseGet(() -> merge(distinct, file -> requireNonNull(kinds.get(file))));
    requireOneUnit(Column.names(Column.of(schema)), files);
    return new Description(
        files.stream().map(file -> file.with(given.applyTo(file.layout()))).toList(),
        schema,
        Set.of(),
        given.used());
  }

  private static String folded(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /**
   * A writer has to guess the type of a column that is all null, so that type yields to those of
   * the files with values.
   */
  private static Schema withoutIdleTypes(FileLayout layout, Set<String> valued) {
    return layout.nullColumns().isEmpty()
        ? layout.schema()
        : Records.like(
            layout.schema(),
            Column.of(layout.schema()).stream()
                .map(
                    column ->
                        layout.nullColumns().contains(column.name())
                                && valued.contains(folded(column.name()))
                            ? column.retyped(Types.NULL)
                            : column)
                .toList());
  }

  /** Refuses files in which one of these columns has the same type, but counts something else. */
  private static void requireOneUnit(List<String> columns, List<DataFile> files) {
    Set<String> measured = new HashSet<>();
    files.forEach(
        file -> file.layout().units().keySet().forEach(name -> measured.add(folded(name))));
    measured.retainAll(columns.stream().map(SchemaDescriber::folded).collect(Collectors.toSet()));
    Map<String, Map.Entry<DataFile, String>> first = new HashMap<>();
    for (DataFile file : measured.isEmpty() ? List.<DataFile>of() : files) {
      for (Column column : Column.of(file.layout().schema())) {
        String name = column.name();
        if (measured.contains(folded(name))
            && !file.layout().nullColumns().contains(name)
            && Kind.of(column.type()) != Kind.NULL) {
          String unit = file.layout().units().getOrDefault(name, Types.describe(column.type()));
          Map.Entry<DataFile, String> earlier =
              first.putIfAbsent(folded(name), Map.entry(file, unit));
          if (earlier != null && !earlier.getValue().equals(unit)) {
            throw Problem.invalid(
                Message.of(
                    "{} and {} cannot be one table: field {} is {} in the first and {} in the"
                        + " second.\n"
                        + "Leave the field out with a reader schema (--schema), or read the files"
                        + " apart.",
                    earlier.getKey().name(),
                    file.name(),
                    Display.quote(name),
                    Display.visible(Display.cut(earlier.getValue(), 100)),
                    Display.visible(Display.cut(unit, 100))));
          }
        }
      }
    }
  }

  private static Schema merge(List<DataFile> kinds, Function<DataFile, Schema> schemas) {
    Schema merged = schemas.apply(kinds.get(0));
    for (DataFile file : kinds.subList(1, kinds.size())) {
      try {
        merged = SchemaMerge.merge(merged, schemas.apply(file));
      } catch (SchemaMerge.ConflictException e) {
        // Name the very file that it conflicts with, if one alone does.
        kinds
            .subList(0, kinds.indexOf(file))
            .forEach(earlier -> requireMergeable(earlier, file, schemas));
        throw conflict(kinds.get(0), file, e);
      }
    }
    return merged;
  }

  private static void requireMergeable(
      DataFile first, DataFile second, Function<DataFile, Schema> schemas) {
    try {
      SchemaMerge.merge(schemas.apply(first), schemas.apply(second));
    } catch (SchemaMerge.ConflictException e) {
      throw conflict(first, second, e);
    }
  }

  private static Problem conflict(DataFile first, DataFile second, Exception cause) {
    return Problem.invalid(
            Message.of(
                "{} and {} cannot be one table: {}.\n"
                    + "Give the field one type with --types, leave it out with a reader schema"
                    + " (--schema), or read the files apart.",
                first.name(),
                second.name(),
                cause.getMessage()))
        .because(cause);
  }

  /** Requires that every file can be read with the reader schema. */
  public static void check(Schema reader, List<DataFile> files, Set<String> fromFolders) {
    check(reader, oneOfEachSchema(files), file -> file.layout().schema(), fromFolders);
  }

  private static void check(
      Schema reader,
      List<DataFile> kinds,
      Function<DataFile, Schema> schemas,
      Set<String> fromFolders) {
    List<Column> wanted = Column.of(reader);
    for (DataFile file : kinds) {
      List<Column> stored = Column.of(schemas.apply(file));
      for (Column column : wanted) {
        int field = SchemaMerge.find(column, wanted, stored);
        if (field < 0
            && !column.field().hasDefaultValue()
            && !fromFolders.contains(column.name())) {
          throw Problem.invalid(
              Names.missing(column.name(), Column.names(stored), file.name())
                  + " The schema has no default for it.");
        }
        if (field >= 0 && !SchemaMerge.readsAs(stored.get(field).type(), column.type())) {
          throw Problem.invalid(
              "The field "
                  + Display.quote(column.name())
                  + " of "
                  + file.name()
                  + " is "
                  + withNull(stored.get(field).type())
                  + ", and cannot be read as the schema's "
                  + withNull(column.type())
                  + ".");
        }
      }
    }
  }

  private static String withNull(Schema type) {
    return (type.isNullable() ? "nullable " : "") + Types.describe(type);
  }

  private static List<DataFile> oneOfEachSchema(List<DataFile> files) {
    IdentityHashMap<Schema, Set<Set<String>>> seen = new IdentityHashMap<>();
    return files.stream()
        .filter(
            file ->
                seen.computeIfAbsent(file.layout().schema(), absent -> new HashSet<>())
                    .add(file.layout().nullColumns()))
        .toList();
  }
}
