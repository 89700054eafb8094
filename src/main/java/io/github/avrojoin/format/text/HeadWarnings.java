package io.github.avrojoin.format.text;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.value.ValueFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Looks at the first rows of a file for a second plausible reading. Each warning is silenced by any
 * option that settles the matter.
 */
final class HeadWarnings {
  private static final Pattern HADOOP_PART =
      Pattern.compile("(?s)(.*/)?(part(-[mr])?-\\d{5,}|\\d{6}_\\d+(_copy_\\d+)?)(\\.gz|\\.bz2)?");
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern GAP = Pattern.compile("\\S {2,}\\S");

  /** A few rows tell a column's kind, and a wide table has many columns. */
  private static final int TELLING_ROWS = 20;

  private final FileHead head;
  private final Table options;
  private final ValueFormat valueFormat;
  private final DialectFit fit;
  private final List<HeadRow> rows;
  private final Map<String, Message> byKind = new LinkedHashMap<>();

  private HeadWarnings(FileHead head, Table options, ValueFormat valueFormat, DialectFit fit) {
    this.head = head;
    this.options = options;
    this.valueFormat = valueFormat;
    this.fit = fit;
    rows = fit.rows();
  }

  /**
   * The warnings by their kinds.
   *
   * @param header its position among the rows, or -1
   * @param named whether the request names columns of that header, which proves it one
   */
  static Map<String, Message> of(
      FileHead head,
      Table options,
      ValueFormat valueFormat,
      DialectFit fit,
      int header,
      boolean named) {
    HeadWarnings warnings = new HeadWarnings(head, options, valueFormat, fit);
    if (!fit.rows().isEmpty()) {
      warnings.check(header, named);
    }
    return warnings.byKind;
  }

  private void check(int header, boolean named) {
    boolean headerOpen = options.header().isEmpty();
    boolean placeOpen = options.skip().isEmpty();
    if (header < 0) {
      if (headerOpen && isHeader(0)) {
        warn(
            "header",
            0,
            Message.of("looks like a header, but is read as a row. Say {}.", headerOptions()));
      }
      return;
    }
    boolean proven = named || isHeader(header);
    if (!named && placeOpen && headerOpen && options.comment().isEmpty() && isComment(header)) {
      warn(
          "comment",
          header,
          Message.of(
              "looks like a comment, but is read as the header. Say {} with '{}' if it is one, or"
                  + " --header if not.",
              valueFormat.option("comment"),
              rows.get(header).first().startsWith("#") ? "#" : "//"));
    } else if (!proven && headerOpen && isData(header)) {
      warn(
          "header",
          header,
          Message.of(
              "looks like the rows below it, but is read as the header. Say {}.", headerOptions()));
    }
    if (placeOpen) {
      checkSecondTable(header);
    }
    if (options.delimiter().or(head::declaredDelimiter).isEmpty()) {
      checkDelimiter(header, proven);
    }
  }

  private Message headerOptions() {
    return Message.of(
        "{} if it names the columns, or {} if it is data",
        valueFormat.option("header"),
        valueFormat.option("no-header"));
  }

  private List<HeadRow> below(int row) {
    return rows.subList(row + 1, rows.size()).stream()
        .filter(
            other ->
                other.fits(rows.get(row).width()) && !other.cells().equals(rows.get(row).cells()))
        .limit(TELLING_ROWS)
        .toList();
  }

  /** Whether a row has a word above a column of numbers or times, or years above other numbers. */
  private boolean isHeader(int row) {
    List<String> cells = rows.get(row).cells();
    List<HeadRow> below = below(row);
    int years = 0;
    for (int column = 0; column < cells.size(); column++) {
      CellKind own = CellKind.of(cells.get(column));
      CellKind others = CellKind.ofColumn(below, column);
      if (own != CellKind.MISSING && others.isValue() && own != others) {
        return true;
      }
      int at = column;
      if (YEAR.matcher(cells.get(at)).matches()
          && below.stream().noneMatch(other -> YEAR.matcher(other.cells().get(at)).matches())
          && ++years > 1) {
        return true;
      }
    }
    return false;
  }

  private boolean isData(int row) {
    List<String> cells = rows.get(row).cells();
    List<HeadRow> below = below(row);
    return HADOOP_PART.matcher(head.file()).matches()
        || IntStream.range(0, cells.size())
            .anyMatch(
                column -> {
                  CellKind own = CellKind.of(cells.get(column));
                  return own.isValue()
                      ? own == CellKind.ofColumn(below, column)
                      : own == CellKind.TEXT
                          && below.stream()
                              .anyMatch(
                                  other -> other.cells().get(column).equals(cells.get(column)));
                });
  }

  private boolean isComment(int header) {
    String first = rows.get(header).first();
    if (header + 1 == rows.size() || !(first.startsWith("#") || first.startsWith("//"))) {
      return false;
    }
    boolean sentence = first.matches("(?s)(#+|//) +\\S+ .*") && !first.startsWith("# of ");
    return isHeader(header + 1) || (sentence && !isHeader(header));
  }

  private void checkSecondTable(int header) {
    for (int row = header + 1; row < Math.min(rows.size(), DialectFit.TOP); row++) {
      if (rows.get(row).afterBlank()
          && rows.get(row).filled() == rows.get(row).width()
          && !rows.get(row).cells().equals(rows.get(header).cells())
          && rows.get(row).cells().stream().allMatch(cell -> CellKind.of(cell) == CellKind.TEXT)
          && isHeader(row)) {
        warn(
            "block",
            row,
            Message.of(
                "follows a blank line and looks like a header, but is read as a row. {} with {}"
                    + " starts the table there, and with {} keeps this reading.",
                valueFormat.option("skip"),
                rows.get(row).lines() - 1,
                rows.get(header).lines() - 1));
        return;
      }
    }
  }

  private void checkDelimiter(int header, boolean proven) {
    String delimiter = fit.dialect().delimiter();
    Message option = valueFormat.option("delimiter");
    if (fit.agreeing() == 0) {
      if (rows.size() > 1 && rows.stream().allMatch(row -> GAP.matcher(row.first()).find())) {
        warn(
            "delimiter",
            header,
            Message.of(
                "looks like aligned columns, but is read as one. {} with whitespace cuts at the"
                    + " gaps, and with ',' keeps this reading.",
                option));
      }
      return;
    }
    boolean titlesMayBeRows =
        header > 0
            && Set.of(";", "|").contains(delimiter)
            && options.skip().isEmpty()
            && !rows.get(header).afterBlank()
            && rows.subList(0, header).stream().allMatch(row -> row.width() == 1);
    if (!proven && (titlesMayBeRows || delimiter.equals(" "))) {
      warn(
          "delimiter",
          header,
          Message.of(
              "is read as the header and cut at {}, but the file may have one column. {} with ','"
                  + " reads it so, and with '{}' keeps this reading.",
              Display.quote(delimiter),
              option,
              delimiter));
    }
  }

  private void warn(String kind, int row, Message predicate) {
    byKind.put(
        kind,
        Message.of(
            "{}, line {}: {} {}",
            Display.visible(head.file()),
            rows.get(row).lines(),
            Display.quote(String.join(fit.dialect().separator(), rows.get(row).cells())),
            predicate));
  }
}
