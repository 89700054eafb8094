package io.github.avrojoin.format.excel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.format.Describer;
import io.github.avrojoin.format.InputFile;
import io.github.avrojoin.format.ReadContext;
import io.github.avrojoin.format.ReadableFormat;
import io.github.avrojoin.format.RowFault;
import io.github.avrojoin.format.ZipArchive;
import io.github.avrojoin.format.text.TextFormat;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.spec.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;

/** Excel workbooks. A sheet is rendered as CSV, so that every rule for text holds for it too. */
public final class ExcelFormat implements ReadableFormat {
  private static final Set<String> NOT_TAKEN =
      Set.of(
          "delimiter", "quote", "escape", "encoding", "decimal-comma", "number-format", "snapshot");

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
    return TextFormat.describer(
        new ReadContext(
            asCsv(given),
            context.valueFormat(),
            context.keys(),
            context.inferred(),
            context.fromFolders(),
            context.feedback()),
        (file, in) -> choose(file, in, context),
        false);
  }

  /** The options that hold for cells, without a dialect that was meant for another table. */
  private static Table asCsv(Table given) {
    Table csv = Table.at("-").withDelimiter(",");
    csv = given.columns().isEmpty() ? csv : csv.withColumns(given.columns());
    csv = given.nulls().isEmpty() ? csv : csv.withNulls(given.nulls());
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

  private static Sheet choose(InputFile file, FSDataInputStream in, ReadContext context) {
    Optional<String> wanted = context.options().sheet();
    try {
      Workbook book = new Workbook(new ZipArchive(in, file.version().length()));
      List<String> names = book.sheetNames();
      if (wanted.isPresent()) {
        int found = Names.find(wanted.get(), names);
        if (found < 0) {
          throw Problem.invalid(
              file.name()
                  + " has no sheet "
                  + Display.quote(wanted.get())
                  + ". It has "
                  + Display.list(names)
                  + ".");
        }
        return Sheet.measure(book, names.get(found));
      }
      List<Sheet> filled = new ArrayList<>();
      for (String name : names) {
        Optional.of(Sheet.measure(book, name))
            .filter(sheet -> sheet.width() > 0)
            .ifPresent(filled::add);
      }
      if (filled.size() > 1) {
        context
            .feedback()
            .warning(
                Message.of(
                    "{} has cells in the sheets {}, and only the first is read. Choose with {}.",
                    Display.visible(file.name()),
                    Display.list(filled.stream().map(Sheet::name).toList()),
                    context.valueFormat().option("sheet")));
      }
      return filled.isEmpty() ? new Sheet(names.get(0), 0, 0) : filled.get(0);
    } catch (IOException e) {
      throw new RowFault(file.name(), 0, 0, new Sheet("", 0, 0).explain(e));
    }
  }
}
