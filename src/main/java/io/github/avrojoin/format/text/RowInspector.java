package io.github.avrojoin.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.format.RowWarning;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.value.ValueFormat;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Looks at each row of a slice for signs that it is no row, or not the row that it seems. It warns
 * of those that can be read, and has advice for those that cannot.
 */
final class RowInspector {
  private static final Pattern TOTALS =
      Pattern.compile(
          "[\\s\",;|]*+((grand )?totals?|sum|summe|gesamt|合计|总计)\"?:?\"?\\s*+([,;|\t].*)?"
              + "|\\(?\\d+ (rows?|records?)( affected| selected)?[.)]?[\\s,;|]*+",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern COMMENT = Pattern.compile("#|//|-{2}");
  private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?])");
  private static final int FOOTER_LINES = 3;

  private final TextLayout layout;
  private final RowChecks checks;
  private final ValueFormat valueFormat;
  private final Tokenizer row;
  private final byte[][] header;
  private final byte[] hiveNull = RowChecks.HIVE_NULL.getBytes(UTF_8);
  private final ByteSlice cell = new ByteSlice();
  private final Map<String, RowWarning> warnings = new LinkedHashMap<>();
  private final long linesAbove;
  private final int headerBytes;
  private final boolean[] suspectStarts = new boolean[256];
  private boolean seeksHiveNull;

  /** {@code linesAbove} stand before the first that the tokenizer reads. */
  RowInspector(TextLayout layout, Tokenizer row, long linesAbove) {
    this.layout = layout;
    this.row = row;
    this.linesAbove = linesAbove;
    checks = layout.checks();
    valueFormat = layout.valueFormat();
    header = checks.header().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
    headerBytes = checks.headerBytes();
    seeksHiveNull = checks.hiveNulls();
    suspectStarts['#'] = true;
    if (header.length > 0) {
      // A copy of the header may be quoted otherwise than the first.
      byte[] first =
          header[0].length > 0 ? header[0] : layout.dialect().separator().getBytes(UTF_8);
      suspectStarts[first[0] & 0xFF] = true;
      layout.dialect().quote().chars().forEach(quote -> suspectStarts[quote] = true);
    }
  }

  List<RowWarning> warnings() {
    return List.copyOf(warnings.values());
  }

  boolean isPassedOver() {
    return checks.skipsHeaders() && isHeader();
  }

  private boolean isHeader() {
    if (row.cells() != header.length || row.flaw() != Tokenizer.Flaw.NONE) {
      return false;
    }
    for (int i = 0; i < header.length; i++) {
      row.cell(i, cell);
      if (cell.length() != header[i].length || !cell.sameAs(header[i], 0, header[i].length)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the row has the header's names in another order. */
  private boolean isShuffledHeader() {
    if (row.cells() != header.length || row.length() != headerBytes) {
      return false;
    }
    row.cell(0, cell);
    for (byte[] name : header) {
      if (cell.length() == name.length && cell.sameAs(name, 0, name.length)) {
        return IntStream.range(0, header.length)
            .mapToObj(i -> row.cell(i, cell).toString())
            .collect(Collectors.toSet())
            .equals(new HashSet<>(checks.header()));
      }
    }
    return false;
  }

  /** Looks at a row that was read. Nearly all are told ordinary by their first byte and length. */
  void inspect() {
    if (suspectStarts[row.firstByte()]
        || row.length() == headerBytes
        || row.spansLines()
        || row.isNearEnd()
        || seeksHiveNull) {
      inspectClosely();
    }
  }

  private void inspectClosely() {
    if (isHeader()) {
      warn(
          "header",
          Message.of("is a copy of the header, and is read as a row. {}", headerAdvice()));
    } else if (isShuffledHeader()) {
      warn(
          "order",
          Message.of(
              "is the header in another order, and the rows below it are read in the first. Give"
                  + " the parts as files of their own, or say {} with keep if it is a row.",
              valueFormat.option("repeated-headers")));
    }
    if (row.firstByte() == '#' && checks.comments() && isComment()) {
      warn(
          "comment",
          Message.of(
              "looks like a comment, but is read as a row. {} with '#' passes over such lines, and"
                  + " with '' keeps them.",
              valueFormat.option("comment")));
    }
    if (row.spansLines() && checks.strayQuotes() && foldsRows()) {
      warn(
          "quote",
          Message.of(
              "is read as one row, since a quote opens in it and closes on a later line, but each"
                  + " line also fits as a row. {} with none reads them so, and with '\"' keeps this"
                  + " reading.",
              valueFormat.option("quote")));
    }
    if (seeksHiveNull && hasHiveNull()) {
      seeksHiveNull = false;
      warn(
          "null",
          Message.of(
              "has the cell \\N, which Hive and MySQL write for null, but it is read as text. {}"
                  + " with '\\N' makes it null, and with '' keeps this reading.",
              valueFormat.option("null")));
    }
    if (row.isFollowedByAtMost(0) && checks.totals() && isTotals()) {
      warn(
          "footer",
          Message.of(
              "looks like a footer, but is read as a row. {} with 1 passes over it, and with 0"
                  + " keeps it.",
              valueFormat.option("skip-footer")));
    }
  }

  private Message headerAdvice() {
    return Message.of(
        "{} with skip passes over such lines, and with keep reads them.",
        valueFormat.option("repeated-headers"));
  }

  private boolean isComment() {
    String first = row.cell(0, cell).toString();
    return first.startsWith("# ")
        || (checks.numbered() && !SPREADSHEET_ERROR.matcher(first).matches());
  }

  private boolean isTotals() {
    String text = row.text().toString();
    return TOTALS.matcher(text).matches() && text.chars().anyMatch(Character::isDigit);
  }

  private boolean foldsRows() {
    String separator = layout.dialect().separator();
    // Commas are common within quoted text, so there it takes more to be suspicious.
    boolean prose = !separator.equals("\t") && !separator.equals("|");
    if (layout.width() < 2
        || !row.hasQuotes()
        || (prose && !checks.numbered())
        || warnings.containsKey("quote")) {
      return false;
    }
    return row.text()
        .toString()
        .lines()
        .map(line -> line.split(Pattern.quote(separator), -1))
        .allMatch(
            cells ->
                cells.length == layout.width()
                    && (!prose || CellKind.of(cells[0]) == CellKind.NUMBER));
  }

  private boolean hasHiveNull() {
    for (int i = 0; i < layout.width(); i++) {
      if (row.escapedCell(i, cell).length() == hiveNull.length
          && cell.sameAs(hiveNull, 0, hiveNull.length)) {
        return true;
      }
    }
    return false;
  }

  private void warn(String kind, Message predicate) {
    warnings.computeIfAbsent(
        kind,
        absent ->
            new RowWarning(
                kind,
                linesAbove + row.linesBefore() + 1,
                Message.of("{} {}", Display.quote(row.text().toString()), predicate)));
  }

  /** What may mend a bad row, as sentences that follow its fault; perhaps none. */
  Message advice() {
    String text = row.text().toString();
    Matcher comment = COMMENT.matcher(text);
    if (isHeader()) {
      return Message.of(" It is a copy of the header: {}", headerAdvice());
    }
    if (comment.lookingAt()) {
      return Message.of(
          " If it is a comment, add {} with '{}'.", valueFormat.option("comment"), comment.group());
    }
    if (checks.shortHeader()) {
      return Message.of(
          " The header has one name too few for every row, as with R's row names: name all the"
              + " cells with {}, and --skip {}.",
          valueFormat.option("columns"),
          layout.linesAbove());
    }
    boolean footer = isTotals() || row.cells() < layout.width();
    return Message.of(
        "{}{}",
        TextFaults.escapeAdvice(text, layout.dialect(), valueFormat),
        footer && row.isFollowedByAtMost(FOOTER_LINES - 1)
            ? Message.of(
                " If the file ends in a footer, see {}.", valueFormat.option("skip-footer"))
            : "");
  }
}
