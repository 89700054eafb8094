package io.github.avrojoin.command;

import io.github.avrojoin.common.option.OptionTable;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.lake.LakeAddress;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.SourceTable;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes sure that no option of reading is accepted and then ignored. One that was given for several
 * tables must suit one of them.
 */
final class OptionUse {
  private record Given(String option, Object value) {}

  private OptionUse() {}

  /** For a request that writes nothing. */
  static void check(List<OpenTable> tables, boolean parsesTimes, Feedback feedback) {
    check(tables, Output.to("-"), parsesTimes, feedback);
  }

  static void check(List<OpenTable> tables, Output output, boolean parsesTimes, Feedback feedback) {
    checkCatalogs(tables, output);
    Set<Given> used = new HashSet<>();
    Set<String> typesUsed = new HashSet<>();
    for (OpenTable table : tables) {
      typesUsed.addAll(table.typesUsed());
      textOptions(table.request()).stream()
          .filter(given -> table.source().format().takes(given.option()))
          .forEach(used::add);
      if (table.source().files().stream()
          .anyMatch(
              file ->
                  file.partition().size() > (table.request().sourceColumn().isPresent() ? 1 : 0))) {
        used.add(new Given("infer-types", true));
      }
    }
    for (OpenTable table : tables) {
      try {
        checkOne(table.request(), table.source(), used, typesUsed);
      } catch (Problem e) {
        throw e.within("tables", table.name());
      }
    }
    Set<Kind> kinds =
        tables.stream()
            .flatMap(table -> table.source().columns().stream())
            .flatMap(column -> Types.branches(column.type()).stream())
            .map(Kind::of)
            .collect(Collectors.toSet());
    for (Table request :
        tables.stream().filter(table -> !parsesTimes).map(OpenTable::request).toList()) {
      idleFormat(request, kinds)
          .filter(option -> !request.inferTypes())
          .ifPresent(
              option ->
                  feedback.notice(
                      Message.of(
                          "{} changes no value here, since no column has such a type. Give columns"
                              + " their types with --types.",
                          Message.option(option))));
    }
  }

  /** An option for the format of values that no column has. */
  private static Optional<String> idleFormat(Table request, Set<Kind> kinds) {
    if (request.dateFormat().isPresent() && !kinds.contains(Kind.DATE)) {
      return Optional.of("date-format");
    }
    if (request.timestampFormat().isPresent()
        && Collections.disjoint(kinds, Set.of(Kind.TIMESTAMP, Kind.LOCAL_TIMESTAMP))) {
      return Optional.of("timestamp-format");
    }
    if (kinds.stream().anyMatch(Kind::isNumber) || !request.where().isEmpty()) {
      return Optional.empty();
    }
    return request.decimalComma()
        ? Optional.of("decimal-comma")
        : request.numberFormat().map(any -> "number-format");
  }

  private static void checkOne(
      Table request, SourceTable table, Set<Given> used, Set<String> typesUsed) {
    for (Given given : textOptions(request)) {
      if (!used.contains(given)) {
        throw Problem.invalid(
            Message.of(
                "{} is for {}, but {} is {}.",
                Message.option(given.option()),
                switch (given.option()) {
                  case "sheet" -> "Excel";
                  case "table", "query" -> "databases";
                  case "rows-at" -> "JSON";
                  case "snapshot" -> "Delta and Iceberg tables";
                  default -> "text";
                },
                table.name(),
                table.format().displayName()));
      }
    }
    for (String column : request.types().keySet()) {
      if (!typesUsed.contains(column) && request.sourceColumn().equals(Optional.of(column))) {
        throw Problem.invalid(
                Message.of(
                    "--types does not apply to the column of --source-column, which is text."))
            .within("types");
      }
      if (!typesUsed.contains(column)) {
        List<String> names = Column.names(table.columns());
        throw Problem.invalid(
                !table.format().isText() && Names.find(column, names) >= 0
                    ? Message.of(
                        "--types does not apply to {}, which is {}. To widen a type, give a reader"
                            + " schema with --schema.",
                        table.name(),
                        table.format().displayName())
                    : Message.of("--types: {}", Names.missing(column, names, table.name())))
            .within("types");
      }
    }
  }

  private static List<Given> textOptions(Table table) {
    return Stream.concat(OptionTable.READING.stream(), OptionTable.CONVERTING.stream())
        .flatMap(
            option ->
                option.textValueIn(table).map(value -> new Given(option.name(), value)).stream())
        .toList();
  }

  private static void checkCatalogs(List<OpenTable> tables, Output output) {
    Map<String, Boolean> used = new HashMap<>();
    for (OpenTable table : tables) {
      table
          .request()
          .catalog()
          .ifPresent(
              file ->
                  used.merge(
                      file,
                      table.request().paths().stream().anyMatch(LakeAddress::isInCatalog),
                      Boolean::logicalOr));
    }
    output
        .catalog()
        .ifPresent(
            file ->
                used.merge(
                    file,
                    output.path().filter(LakeAddress::isInCatalog).isPresent(),
                    Boolean::logicalOr));
    if (used.containsValue(false)) {
      throw Problem.invalid(
          Message.of(
              "--catalog is for a table that is named iceberg:NAMESPACE.TABLE, and is given for"
                  + " none."));
    }
  }
}
