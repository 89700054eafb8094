package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.NumberPattern;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import java.util.HashSet;
import java.util.List;
import org.apache.avro.Schema;

/** Refuses options for reading a table that are malformed or contradict each other. */
final class ReadingOptions {
  private ReadingOptions() {}

  static void check(Table table, String name, ValueFormat valueFormat) {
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
    NumberPattern.check(valueFormat);
    List<String> named = table.columns().stream().filter(column -> !column.equals("_")).toList();
    if (named.contains("")
        || new HashSet<>(named).size() < named.size()
        || (named.isEmpty() && !table.columns().isEmpty())) {
      throw Problem.invalid(
          Message.of(
              "--columns needs names that differ and are not empty: {}",
              Display.list(table.columns())));
    }
    if (table.schema().isPresent() && table.schema().get().getType() != Schema.Type.RECORD) {
      throw Problem.invalid(
          Message.of("--schema must be a record, not {}.", Types.describe(table.schema().get())));
    }
  }
}
