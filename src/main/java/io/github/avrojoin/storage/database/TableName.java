package io.github.avrojoin.storage.database;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A table or view that a database lists. What a user types only picks one of these, and never
 * becomes SQL.
 *
 * @param schema empty if the database has none
 * @param isVisible whether its name alone finds it
 * @param isOwn whether it is the users', and neither the system's nor a partition
 */
record TableName(String schema, String name, boolean isView, boolean isVisible, boolean isOwn) {
  /** The table that a name means or, with no name, the only one. */
  static TableName choose(
      Optional<String> typed, List<TableName> all, String database, Message option) {
    List<TableName> own = all.stream().filter(TableName::isOwn).toList();
    List<String> names = own.stream().map(TableName::toString).sorted().toList();
    String listing =
        names.isEmpty() ? "It has no tables." : "Its tables: " + Display.list(names) + ".";
    if (typed.isEmpty()) {
      List<TableName> tables =
          own.size() == 1 ? own : own.stream().filter(table -> !table.isView).toList();
      if (tables.size() == 1) {
        return tables.get(0);
      }
      throw Problem.invalid(
          Message.of(
              "{} is a database. Name a table with {}, or give --query.\n{}",
              database,
              option,
              listing));
    }
    String wanted = typed.get();
    List<Predicate<TableName>> rules =
        List.of(
            table -> table.spellings(table.isVisible).contains(wanted),
            table -> table.spellings(table.isVisible).stream().anyMatch(wanted::equalsIgnoreCase),
            table ->
                table.isOwn && table.spellings(true).stream().anyMatch(wanted::equalsIgnoreCase));
    for (Predicate<TableName> rule : rules) {
      List<TableName> fitting = all.stream().filter(rule).toList();
      if (fitting.size() == 1) {
        return fitting.get(0);
      }
      if (fitting.size() > 1) {
        throw Problem.invalid(
                Display.quote(wanted)
                    + " fits several tables of "
                    + database
                    + ": "
                    + Display.list(
                        fitting.stream().map(table -> table.quoted("\"")).sorted().toList())
                    + ". Type one exactly.")
            .within("table");
      }
    }
    throw Problem.invalid(
            database
                + " has no table "
                + Display.quote(wanted)
                + "."
                + Suggestions.didYouMean(wanted, names)
                + "\n"
                + listing)
        .within("table");
  }

  private List<String> spellings(boolean alsoAlone) {
    List<String> alone = spellingsOf(name);
    return Stream.concat(
            alsoAlone ? alone.stream() : Stream.empty(),
            spellingsOf(schema).stream()
                .flatMap(first -> alone.stream().map(last -> first + "." + last)))
        .toList();
  }

  private static List<String> spellingsOf(String part) {
    return List.of(part, quote(part, "\""), quote(part, "`"));
  }

  static String quote(String identifier, String mark) {
    return mark + identifier.replace(mark, mark + mark) + mark;
  }

  String quoted(String mark) {
    return (schema.isEmpty() ? "" : quote(schema, mark) + ".") + quote(name, mark);
  }

  @Override
  public String toString() {
    return isVisible ? name : schema + "." + name;
  }
}
