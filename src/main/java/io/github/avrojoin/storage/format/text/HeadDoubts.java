package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Refuses a file whose first rows have a second plausible reading, unless an option settles the
 * matter.
 */
final class HeadDoubts {
  private static final Pattern HADOOP_PART =
      Pattern.compile("(?s)(.*/)?(part(-[mr])?-\\d{5,}|\\d{6}_\\d+(_copy_\\d+)?)(\\.gz|\\.bz2)?");
  private static final Pattern GAP = Pattern.compile("\\S {2,}\\S");

  /** So many lines with the same three or more words are no list of names. */
  private static final int SPACED_ROWS = 4;

  private final FileHead head;
  private final Table options;
  private final ValueFormat valueFormat;
  private final DialectFit fit;
  private final List<HeadRow> rows;

  HeadDoubts(FileHead head, Table options, ValueFormat valueFormat, DialectFit fit) {
    this.head = head;
    this.options = options;
    this.valueFormat = valueFormat;
    this.fit = fit;
    rows = fit.rows();
  }

  /**
   * Throws at the first doubt.
   *
   * @param header its position among the rows, or -1
   * @param named whether the request names columns of that header, which proves it one
   */
  void check(int header, boolean named) {
    if (rows.isEmpty()) {
      return;
    }
    boolean headerOpen = options.header().isEmpty();
    boolean placeOpen = options.skip().isEmpty();
    if (header < 0) {
      if (headerOpen && isHeader(0)) {
        throw doubt(
            0,
            Message.of(
                "looks like a header, though it does not have the names that were given. Say {}.",
                headerOptions()));
      }
      return;
    }
    HeaderEvidence evidence = new HeaderEvidence(rows, header);
    boolean proven = named || evidence.provesHeader();
    if (!named && placeOpen && headerOpen && options.comment().isEmpty() && isComment(header)) {
      throw doubt(
          header,
          Message.of(
              "may be a comment or the header. Say {} with '{}' if it is a comment, or {} if it"
                  + " names the columns.",
              valueFormat.option("comment"),
              rows.get(header).first().startsWith("#") ? "#" : "//",
              valueFormat.option("header")));
    }
    if (placeOpen) {
      checkSecondTable(header);
    }
    if (options.delimiter().or(head::declaredDelimiter).isEmpty()) {
      checkDelimiter(header, proven);
    }
    if (headerOpen) {
      checkUnits(header);
    }
    if (headerOpen
        && !proven
        && (evidence.suggestsData() || HADOOP_PART.matcher(head.file()).matches())) {
      throw doubt(
          header,
          Message.of(
              "may be the header or a row like those below it. Say {}.{}",
              headerOptions(),
              header == 0
                  ? Message.NONE
                  : Message.of(
                      " If line {} is the header, say {} with {}.",
                      rows.get(0).firstLine(),
                      valueFormat.option("skip"),
                      rows.get(0).firstLine() - 1)));
    }
  }

  private Message headerOptions() {
    return Message.of(
        "{} if it names the columns, or {} if it is data",
        valueFormat.option("header"),
        valueFormat.option("no-header"));
  }

  private boolean isHeader(int row) {
    return new HeaderEvidence(rows, row).provesHeader();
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
    for (int at = header + 1; at < rows.size(); at++) {
      HeadRow row = rows.get(at);
      if (row.afterBlank()
          && row.filled() == row.width()
          && !row.hasNamesOf(rows.get(header))
          && row.cells().stream().allMatch(cell -> CellKind.of(cell) == CellKind.TEXT)
          && isHeader(at)) {
        throw doubt(
            at,
            Message.of(
                "follows a blank line, and may be the header of another table. {} with {} starts"
                    + " the table there, and with {} reads it as a row.",
                valueFormat.option("skip"),
                row.firstLine() - 1,
                rows.get(header).firstLine() - 1));
      }
    }
  }

  private void checkUnits(int header) {
    List<HeadRow> data = rows.get(header).others(rows.subList(header + 1, rows.size()));
    if (data.size() > 1
        && data.get(0).end() == rows.get(header + 1).end()
        && UnitsRow.matches(
            data.get(0).cutTo(rows.get(header).width()),
            data.subList(1, Math.min(data.size(), DialectFit.TOP)))) {
      throw doubt(
          header + 1,
          Message.of(
              "may be a row of units below the header. To pass over it, say {} with {} and name the"
                  + " columns with {}. {} reads it as a row.",
              valueFormat.option("skip"),
              data.get(0).lines(),
              valueFormat.option("columns"),
              valueFormat.option("header")));
    }
  }

  private void checkDelimiter(int header, boolean proven) {
    String delimiter = fit.dialect().delimiter();
    Message option = valueFormat.option("delimiter");
    if (fit.agreeing() == 0) {
      if (rows.size() > 1 && rows.stream().allMatch(row -> GAP.matcher(row.first()).find())) {
        throw doubt(
            header,
            Message.of(
                "may be one column or aligned columns. {} with whitespace cuts at the gaps, and"
                    + " with ',' reads one column.",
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
    boolean cellsMayBeWords =
        delimiter.equals(" ") && (fit.width() == 2 || rows.size() < SPACED_ROWS);
    if (!proven && (titlesMayBeRows || cellsMayBeWords)) {
      throw doubt(
          header,
          Message.of(
              "may be one cell or several. {} with '{}' cuts it, and with ',' reads one column.",
              option,
              delimiter));
    }
  }

  private Problem doubt(int row, Message predicate) {
    return Problem.invalid(
        Message.of(
            "{}, line {}: {} {}",
            Display.visible(head.file()),
            rows.get(row).firstLine(),
            Display.quote(String.join(fit.dialect().separator(), rows.get(row).cells())),
            predicate));
  }
}
