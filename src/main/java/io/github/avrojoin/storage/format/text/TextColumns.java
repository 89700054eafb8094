package io.github.avrojoin.storage.format.text;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.FileLayout;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * The columns of a text table, and where each of its files has them. Files are matched by name,
 * never by position.
 */
final class TextColumns {
  private static final Schema UNTYPED = Types.nullable(Types.STRING);

  private final Table options;
  private final List<Column> columns = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final Set<String> untyped = new HashSet<>();
  private final Set<String> typesUsed = new HashSet<>();
  private final Map<List<String>, List<Integer>> columnOfCell = new HashMap<>();
  private final Map<List<Integer>, Schema> records = new HashMap<>();
  private final Schema base;

  /**
   * Works out the table's columns.
   *
   * @param inferred types for untyped columns, by their exact names
   * @param fromFolders columns that {@code k=v} folders supply, which a file may therefore lack
   */
  TextColumns(
      List<TextFile> files,
      Table options,
      Map<String, String> inferred,
      Set<String> fromFolders,
      Feedback feedback) {
    this.options = options;
    base = options.schema().orElseGet(() -> Records.of("avrojoin.Row", List.of()));
    options.schema().ifPresent(schema -> columns.addAll(Column.of(Records.of(schema))));
    names.addAll(Column.names(columns));
    List<TextFile> distinct = new ArrayList<>();
    for (TextFile file : files) {
      if (!columnOfCell.containsKey(file.names())) {
        columnOfCell.put(file.names(), place(file, files.get(0)));
        distinct.add(file);
      }
    }
    if (columns.isEmpty()) {
      options.columns().stream()
          .filter(name -> !name.equals(TextFile.SKIPPED))
          .forEach(this::addUntyped);
    }
    options.types().forEach(this::retype);
    Map<String, Schema> types = new HashMap<>();
    for (int place = 0; place < columns.size(); place++) {
      String type = inferred.get(names.get(place));
      if (type != null && untyped.remove(names.get(place))) {
        Schema nullable = types.computeIfAbsent(type, name -> Types.nullable(Types.named(name)));
        columns.set(place, columns.get(place).retyped(nullable));
      }
    }
    // A type that text cannot hold is refused now, not in a task.
    columns.stream()
        .map(Column::type)
        .distinct()
        .forEach(type -> Parsers.of(type, ValueFormat.PLAIN));
    distinct.forEach(file -> checkComplete(file, fromFolders, feedback));
  }

  /** The table's column for each cell of a file, or -1. */
  private List<Integer> place(TextFile file, TextFile first) {
    Map<String, Integer> known = new HashMap<>();
    names.forEach(name -> known.put(name, known.size()));
    Set<String> own = new HashSet<>(file.names());
    List<Integer> places = new ArrayList<>();
    BitSet taken = new BitSet();
    for (String name : file.names()) {
      boolean skipped = file.isSkipped(places.size());
      int place =
          skipped || known.isEmpty()
              ? -1
              : known.containsKey(name) ? known.get(name) : findLoosely(name, own, known.size());
      if (place >= 0 && taken.get(place)) {
        place = -1;
      }
      if (place < 0 && !skipped && options.schema().isEmpty()) {
        place = columns.size();
        addUntyped(name);
      }
      if (place >= 0) {
        taken.set(place);
      }
      places.add(place);
    }
    if (options.schema().isEmpty()
        && !known.isEmpty()
        && !own.isEmpty()
        && taken.nextSetBit(0) >= known.size()) {
      throw Problem.invalid(
          Message.of(
              "{} and {} have no column in common. If they have no header, say --no-header or"
                  + " --columns; if one is not part of the table, use a glob.",
              first.name(),
              file.name()));
    }
    return places;
  }

  private void addUntyped(String name) {
    columns.add(Column.of(name, UNTYPED));
    names.add(name);
    untyped.add(name);
  }

  private int findLoosely(String name, Set<String> own, int among) {
    if (options.schema().isEmpty()) {
      // Only a schema has reason to spell a name otherwise. Between files, just the case may
      // differ.
      List<String> twins =
          names.subList(0, among).stream()
              .filter(
                  known ->
                      Normalizer.normalize(known, Normalizer.Form.NFC)
                          .equalsIgnoreCase(Normalizer.normalize(name, Normalizer.Form.NFC)))
              .toList();
      return twins.size() == 1 && !own.contains(twins.get(0)) ? names.indexOf(twins.get(0)) : -1;
    }
    int place = Names.find(name, names.subList(0, among));
    for (int i = 0; place < 0 && i < among; i++) {
      Schema.Field field = columns.get(i).field();
      place = field.name().equals(name) || field.aliases().contains(name) ? i : -1;
    }
    return place >= 0 && own.contains(names.get(place)) ? -1 : place;
  }

  private void retype(String column, String type) {
    Schema named = Types.nullable(Types.named(type));
    int place = Names.find(column, names);
    if (place >= 0) {
      columns.set(place, columns.get(place).retyped(named));
      untyped.remove(names.get(place));
      typesUsed.add(column);
    }
  }

  private void checkComplete(TextFile file, Set<String> fromFolders, Feedback feedback) {
    List<Integer> places = places(file);
    Set<Integer> present = new HashSet<>(places);
    List<String> lacking = new ArrayList<>();
    for (int i = 0; !places.isEmpty() && i < columns.size(); i++) {
      if (!present.contains(i) && !fromFolders.contains(names.get(i))) {
        if (options.schema().isPresent() && !columns.get(i).field().hasDefaultValue()) {
          throw Problem.invalid(
              Message.of(
                  "{} The schema has no default for it. If the first row is data, say --no-header.",
                  Names.missing(names.get(i), file.names(), file.name())));
        }
        lacking.add(names.get(i));
      }
    }
    if (!lacking.isEmpty()) {
      feedback.notice(
          file.name()
              + " lacks the columns "
              + Display.list(lacking.stream().map(Display::quote).toList())
              + ", which take their default or null.");
    }
    List<String> unread =
        IntStream.range(0, places.size())
            .filter(cell -> places.get(cell) < 0 && !file.isSkipped(cell))
            .mapToObj(file.names()::get)
            .toList();
    if (!unread.isEmpty()) {
      feedback.notice(
          file.name()
              + ": the columns "
              + Display.list(unread)
              + " are not in the schema, and are not read.");
    }
  }

  private List<Integer> places(TextFile file) {
    return requireNonNull(columnOfCell.get(file.names()));
  }

  Schema schema() {
    return record(IntStream.range(0, columns.size()).boxed().toList());
  }

  private Schema record(List<Integer> places) {
    return records.computeIfAbsent(
        places, key -> Records.like(base, places.stream().map(columns::get).toList()));
  }

  /** The names of the columns that no schema or type was given for. */
  Set<String> untyped() {
    return untyped;
  }

  /** Those of the request's types that name a column of this table. */
  Set<String> typesUsed() {
    return typesUsed;
  }

  /** How to read a file: the columns that it has, in the table's order. */
  FileLayout layout(TextFile file) {
    List<Integer> places = places(file);
    List<Integer> cells =
        IntStream.range(0, places.size())
            .boxed()
            .filter(cell -> places.get(cell) >= 0)
            .sorted(Comparator.comparing(places::get))
            .toList();
    return file.layout(record(cells.stream().map(places::get).toList()), cells);
  }
}
