package io.github.avrojoin.engine;

import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.table.SourceTable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes sure that no option of reading is accepted and then ignored. One that was given for several
 * tables must suit one of them.
 */
final class OptionUse {
  private OptionUse() {}

  static void check(
      List<Table> requests,
      List<SourceTable> tables,
      boolean parsesTimes,
      Consumer<String> notices) {
    Set<String> used = new HashSet<>();
    Set<String> typesUsed = new HashSet<>();
    for (int i = 0; i < tables.size(); i++) {
      typesUsed.addAll(tables.get(i).typesUsed());
      if (!tables.get(i).isAvro()) {
        used.addAll(textOptions(requests.get(i)));
      } else if (requests.get(i).inferTypes()
          && !tables.get(i).files().isEmpty()
          && !tables.get(i).files().get(0).partition().isEmpty()) {
        used.add("--infer-types ");
      }
    }
    for (int i = 0; i < tables.size(); i++) {
      try {
        checkOne(requests.get(i), tables.get(i), used, typesUsed);
      } catch (InvalidRequestException e) {
        throw e.within("tables", tables.get(i).name());
      }
    }
    Set<Kind> kinds =
        tables.stream()
            .flatMap(table -> table.columns().stream())
            .flatMap(column -> Types.branches(column.type()).stream())
            .map(Kind::of)
            .collect(Collectors.toSet());
    boolean timestamps = kinds.contains(Kind.TIMESTAMP) || kinds.contains(Kind.LOCAL_TIMESTAMP);
    for (Table request : requests) {
      if (request.inferTypes()) {
        continue;
      }
      String idle =
          request.dateFormat().isPresent() && !kinds.contains(Kind.DATE)
              ? "--date-format"
              : request.timestampFormat().isPresent() && !timestamps
                  ? "--timestamp-format"
                  : (request.decimalComma() || request.numberFormat().isPresent())
                          && kinds.stream().noneMatch(Kind::isNumber)
                          && request.where().isEmpty()
                      ? request.decimalComma() ? "--decimal-comma" : "--number-format"
                      : "";
      if (!idle.isEmpty() && !parsesTimes) {
        notices.accept(
            idle
                + " changes no value here, since no column has such a type. Give columns their"
                + " types with --types.");
      }
    }
  }

  private static void checkOne(
      Table request, SourceTable table, Set<String> used, Set<String> typesUsed) {
    for (String option : textOptions(request)) {
      if (!used.contains(option)) {
        throw new InvalidRequestException(
            option.substring(0, option.indexOf(' '))
                + " is for text, but "
                + table.name()
                + " is Avro.");
      }
    }
    for (String column : request.types().keySet()) {
      if (!typesUsed.contains(column)) {
        throw new InvalidRequestException(
                table.isAvro() && Names.find(column, Column.names(table.columns())) >= 0
                    ? "--types is for text, but "
                        + table.name()
                        + " is Avro. To widen a type, give a reader schema with --schema."
                    : "--types: "
                        + Names.missing(column, Column.names(table.columns()), table.name()))
            .within("types");
      }
    }
  }

  /** Each option that only text can use, with its value after a space. */
  private static List<String> textOptions(Table table) {
    return Stream.of(
            table.delimiter().map(value -> "--delimiter " + value),
            table.quote().map(value -> "--quote " + value),
            table.header().map(value -> value ? "--header " : "--no-header "),
            table.escape().map(value -> "--escape " + value),
            table.comment().map(value -> "--comment " + value),
            table.skipFooter().map(value -> "--skip-footer " + value),
            table.repeatedHeaders().map(value -> "--repeated-headers " + value),
            table.numberFormat().map(value -> "--number-format " + value),
            Optional.of("--infer-types ").filter(option -> table.inferTypes()),
            table.skip().map(value -> "--skip " + value),
            table.encoding().map(value -> "--encoding " + value),
            table.dateFormat().map(value -> "--date-format " + value),
            table.timestampFormat().map(value -> "--timestamp-format " + value),
            Optional.of("--columns " + table.columns())
                .filter(option -> !table.columns().isEmpty()),
            Optional.of("--null " + table.nulls()).filter(option -> !table.nulls().isEmpty()),
            Optional.of("--decimal-comma ").filter(option -> table.decimalComma()),
            Optional.of("--all-strings ").filter(option -> table.allStrings()))
        .flatMap(Optional::stream)
        .toList();
  }
}
