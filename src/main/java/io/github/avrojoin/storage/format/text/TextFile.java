package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.Compression;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.StoredForm;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** What the first rows of one text file, and the request, say of its dialect and its columns. */
final class TextFile {
  /** The name of a cell that is not read. */
  static final String SKIPPED = "_";

  private final Table options;
  private final ValueFormat valueFormat;
  private final String name;
  private final TextStorage storage;
  private final Dialect dialect;
  private final boolean strayQuotes;
  private final Map<String, String> facts = new LinkedHashMap<>();
  private final List<String> names;
  private final RowChecks checks;
  private final StoredForm form;
  private final NullCells.Rule nulls;
  private long dataStart;
  private long linesAbove;

  /**
   * Looks at the start of a file.
   *
   * @param wanted columns that the request names, which help to find the header
   */
  TextFile(
      FileHead head,
      Table options,
      ValueFormat valueFormat,
      List<String> wanted,
      Consumer<Message> notices)
      throws IOException {
    name = head.file();
    this.options = options;
    this.valueFormat = valueFormat;

    List<String> given = givenNames(options);
    boolean headed = options.header().orElse(options.columns().isEmpty());
    DialectFit fit =
        new DelimiterSearch(
                head, options, !headed ? List.of() : given.isEmpty() ? wanted : given, given.size())
            .find(valueFormat);
    List<HeadRow> rows = fit.rows();
    storage = head.storage();
    dialect = fit.dialect();
    strayQuotes = rows.stream().anyMatch(HeadRow::strayQuote);
    dataStart = head.start();
    linesAbove = head.linesSkipped();
    int header = rows.isEmpty() ? -1 : findHeader(fit, given, wanted);
    if (!rows.isEmpty()) {
      head.check(dialect, rows.get(Math.max(0, header)).end());
    }
    names =
        rows.isEmpty()
            ? List.of()
            : header < 0
                ? namesWithoutHeader(rows, given)
                : namesInHeader(withoutTrailingDelimiter(rows.subList(header, rows.size())), given);
    if (names.size() > Limits.COLUMNS) {
      throw Problem.invalid(
          name + " has more columns than the limit of " + Display.number(Limits.COLUMNS) + ".");
    }
    if (header >= 0) {
      dataStart = rows.get(header).end();
      linesAbove = rows.get(header).lines();
    }
    boolean named = header >= 0 && (!given.isEmpty() || fit.rowNaming(wanted) == header);
    new HeadDoubts(head, options, valueFormat, fit).check(header, named);
    if (header > 0) {
      notices.accept(
          Message.of(
              "{}: passed over {} above the header on line {}, starting with {}. --skip N overrides"
                  + " this.",
              name,
              Display.count(header, "title line"),
              linesAbove,
              Display.quote(String.join(dialect.separator(), rows.get(0).cells()))));
    }
    nulls = NullCells.Rule.of(fit, options);
    describe(head, fit, header);
    checks = RowChecks.of(head, fit, header, names.size(), options);
    form = TextForm.of(head, options, fit, header, names);
  }

  private static List<String> givenNames(Table options) {
    return options.columns().isEmpty()
        ? options.schema().map(schema -> Column.names(Column.of(schema))).orElse(List.of())
        : options.columns();
  }

  /** The position of the header among the rows, or -1. */
  private int findHeader(DialectFit fit, List<String> given, List<String> wanted) {
    if (!options.header().orElse(true)) {
      return -1;
    }
    List<HeadRow> rows = fit.rows();
    boolean placed = options.skip().isPresent();
    List<String> fields = given.stream().filter(field -> !field.equals(SKIPPED)).toList();
    for (int i = 0;
        !fields.isEmpty() && i < Math.min(placed ? 1 : DialectFit.TOP, rows.size());
        i++) {
      long named = rows.get(i).naming(fields);
      boolean nothingLost = i == 0 || (i <= fit.titles() || named > 1);
      boolean most =
          options.columns().isEmpty()
              && 2 * named >= Math.min(fields.size(), Math.max(rows.get(i).width(), fit.width()))
              && named > 0;
      if (nothingLost
          && (named == fields.size()
              || (most && (i == fit.titles() || (i == 0 && rows.get(i).fits(fit.width())))))) {
        return i;
      }
    }
    if (!given.isEmpty() && options.header().isEmpty()) {
      return -1;
    }
    int naming = fit.rowNaming(wanted);
    int header = placed ? 0 : naming >= 0 ? naming : fit.titles();
    HeadRow row = rows.get(header);
    if (options.header().isEmpty()
        && row.width() > 0
        && row.numbers() == row.filled()
        && row.numbers() > 0) {
      throw Problem.invalid(
          Message.of(
              "The first row of {} holds only numbers, so it may be data.\n"
                  + "Say {} if it is, or {} if it names the columns.",
              name,
              valueFormat.option("no-header"),
              valueFormat.option("header")));
    }
    return header;
  }

  private static List<String> namesWithoutHeader(List<HeadRow> rows, List<String> given) {
    return given.isEmpty()
        ? IntStream.rangeClosed(1, Math.max(1, rows.get(0).width())).mapToObj(n -> "c" + n).toList()
        : given;
  }

  /**
   * The header, without a last cell that is empty in all the rows. Some programs end every line
   * with a delimiter.
   */
  private static HeadRow withoutTrailingDelimiter(List<HeadRow> rows) {
    HeadRow header = rows.get(0);
    int width = header.width() - 1;
    boolean trailing =
        width > 0 && rows.stream().allMatch(row -> row.width() != width + 1 || row.fits(width));
    return trailing ? header.cutTo(width) : header;
  }

  private List<String> namesInHeader(HeadRow header, List<String> given) {
    if (header.width() == 0) {
      throw Problem.badData(
          Message.of(
              "{}, line {}: text follows a closing quote in the header. See {} and --quote.",
              name,
              header.lines(),
              valueFormat.option("delimiter")));
    }
    if (!options.columns().isEmpty() || (!given.isEmpty() && header.naming(given) == 0)) {
      return given;
    }
    Map<String, Integer> uses = new HashMap<>();
    Set<String> taken = new HashSet<>(header.cells());
    List<String> unique = new ArrayList<>();
    for (String cell : header.cells()) {
      int use = uses.merge(cell, 1, Integer::sum);
      unique.add(
          cell.isBlank()
              ? Names.claim("c" + (unique.size() + 1), taken)
              : use == 1 ? cell : Names.claim(cell, taken, use));
    }
    return unique;
  }

  private void describe(FileHead head, DialectFit fit, int header) {
    if (storage.unpacking() instanceof Compression compression) {
      facts.put(
          "format",
          "text" + (storage.isPacked() ? ", compressed with " + compression.label() : ""));
      describeDialect(head, fit);
    } else {
      facts.put("format", storage.unpacking().label());
    }
    describeRows(header);
  }

  private void describeDialect(FileHead head, DialectFit fit) {
    facts.put(
        "encoding",
        storage.encoding()
            + (head.hasByteOrderMark()
                ? ", from its byte order mark"
                : options.encoding().isPresent() ? ", as given" : ", the default"));
    facts.put(
        "delimiter",
        Display.quote(dialect.delimiter())
            + (options.delimiter().isPresent()
                ? ", as given"
                : head.declaredDelimiter().isPresent()
                    ? ", as the first line says"
                    : fit.agreeing() == 0
                        ? ", the default: the file has one column"
                        : ", found: it cuts "
                            + fit.agreeing()
                            + " of the first "
                            + Display.count(fit.rows().size(), "row")
                            + " into "
                            + fit.width()
                            + " cells"));
    facts.put("quote", dialect.quote().isEmpty() ? "none" : dialect.quote());
  }

  private void describeRows(int header) {
    facts.put(
        "header",
        header < 0
            ? "none"
            : "line "
                + linesAbove
                + (header > 0 ? ", below " + Display.count(header, "title line") : ""));
    facts.put("null", nulls.describe());
  }

  String name() {
    return name;
  }

  /** The name of each cell of a row; none if the file has only blank rows. */
  List<String> names() {
    return names;
  }

  boolean isSkipped(int cell) {
    return !options.columns().isEmpty() && names.get(cell).equals(SKIPPED);
  }

  /** The layout that reads these cells as the fields of this record. */
  FileLayout layout(Schema record, List<Integer> cells) {

    return new TextLayout(
        record,
        cells,
        names.size(),
        storage,
        dialect,
        dataStart,
        linesAbove,
        options.skipFooter().orElse(0),
        strayQuotes,
        checks,
        nulls,
        valueFormat,
        cells.size() < names.size()
            ? form.refused("some of its columns are not read")
            : cells.equals(cells.stream().sorted().toList())
                ? form
                : form.refused("its columns are read in another order than they are stored"),
        facts);
  }
}
