package io.github.avrojoin.format;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.SchemaMerge;
import io.github.avrojoin.row.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
    Optional<Schema> reader = context.options().schema().map(Records::of);
    reader.ifPresent(schema -> check(schema, files, context.fromFolders()));
    return new Description(files, reader.orElseGet(() -> merge(files)), Set.of(), Set.of());
  }

  private static Schema merge(List<DataFile> files) {
    List<DataFile> kinds = oneOfEachSchema(files);
    Schema merged = kinds.get(0).layout().schema();
    for (DataFile file : kinds.subList(1, kinds.size())) {
      try {
        merged = SchemaMerge.merge(merged, file.layout().schema());
      } catch (SchemaMerge.ConflictException e) {
        // Name the very file that it conflicts with, if one alone does.
        kinds.subList(0, kinds.indexOf(file)).forEach(earlier -> requireMergeable(earlier, file));
        throw conflict(kinds.get(0), file, e);
      }
    }
    return merged;
  }

  private static void requireMergeable(DataFile first, DataFile second) {
    try {
      SchemaMerge.merge(first.layout().schema(), second.layout().schema());
    } catch (SchemaMerge.ConflictException e) {
      throw conflict(first, second, e);
    }
  }

  private static Problem conflict(DataFile first, DataFile second, Exception cause) {
    return Problem.invalid(
            Message.of(
                "{} and {} cannot be one table: {}.\n"
                    + "Leave the field out with a reader schema (--schema), or read the files"
                    + " apart.",
                first.name(),
                second.name(),
                cause.getMessage()))
        .because(cause);
  }

  /** Requires that every file can be read with the reader schema. */
  public static void check(Schema reader, List<DataFile> files, Set<String> fromFolders) {
    List<Column> wanted = Column.of(reader);
    for (DataFile file : oneOfEachSchema(files)) {
      List<Column> stored = Column.of(file.layout().schema());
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
    Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return files.stream().filter(file -> seen.add(file.layout().schema())).toList();
  }
}
