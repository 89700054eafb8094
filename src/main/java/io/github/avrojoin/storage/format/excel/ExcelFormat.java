package io.github.avrojoin.storage.format.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.ReadableFormat;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Excel workbooks. A sheet is rendered as CSV, so that every rule for text holds for it too. */
public final class ExcelFormat implements ReadableFormat {
  private static final Set<String> NOT_TAKEN =
      Set.of(
          "delimiter",
          "quote",
          "escape",
          "encoding",
          "decimal-comma",
          "number-format",
          "snapshot",
          "table",
          "query",
          "rows-at");

  @Override
  public String name() {
    return "excel";
  }

  @Override
  public String displayName() {
    return "Excel";
  }

  @Override
  public boolean isText() {
    return true;
  }

  @Override
  public boolean takes(String option) {
    return !NOT_TAKEN.contains(option);
  }

  @Override
  public boolean recognizes(byte[] head, String name) {
    String start = new String(head, ISO_8859_1);
    return start.startsWith("PK\u0003\u0004")
        && !name.matches("(?is).*\\.(gz|bz2|zst|xz|zip)")
        && (name.matches("(?is).*\\.xls[xm]")
            || start.matches("(?s).{30}(\\[Content_Types]\\.xml|_rels/|docProps/|xl/).*"));
  }

  @Override
  public Describer describer(ReadContext context) {
    Table given = context.options();
    if (given.decimalComma() || given.numberFormat().isPresent()) {
      throw Problem.invalid(
          Message.of(
              "--decimal-comma and --number-format are for text, and would misread the numbers of"
                  + " a workbook. In a join, give them for the other table alone."));
    }
    return new WorkbookDescriber(
        new ReadContext(
            asCsv(given),
            context.valueFormat(),
            context.keys(),
            context.inferred(),
            context.fromFolders(),
            context.feedback()),
        given.sheet());
  }

  /** The options that hold for cells, without a dialect that was meant for another table. */
  private static Table asCsv(Table given) {
    Table csv = Table.at("-").withDelimiter(",").withQuote('"');
    csv = given.columns().isEmpty() ? csv : csv.withColumns(given.columns());
    // A blank cell has no value, whatever else means null.
    csv =
        given.nulls().isEmpty()
            ? csv
            : csv.withNulls(
                Stream.concat(given.nulls().stream(), Stream.of("")).distinct().toList());
    csv =
        given.header().isEmpty()
            ? csv
            : given.header().get() ? csv.withHeader() : csv.withoutHeader();
    csv = given.schema().map(csv::withSchema).orElse(csv);
    csv = given.skip().map(csv::withSkip).orElse(csv);
    csv = given.skipFooter().map(csv::withSkipFooter).orElse(csv);
    csv = given.comment().map(csv::withComment).orElse(csv);
    csv = given.repeatedHeaders().map(csv::withRepeatedHeaders).orElse(csv);
    for (Map.Entry<String, String> type : given.types().entrySet()) {
      csv = csv.withType(type.getKey(), type.getValue());
    }
    return csv;
  }
}
