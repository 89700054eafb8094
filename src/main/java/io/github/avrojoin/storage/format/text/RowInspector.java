package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.RowFault;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Looks at each row of a slice for signs that it is no row. It stops the job at one with two
 * readings, and has advice for one with none.
 */
final class RowInspector {
  private static final Pattern COMMENT = Pattern.compile("#|//|-{2}");
  private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?]|#+)");

  private final TextLayout layout;
  private final RowChecks checks;
  private final ValueFormat valueFormat;
  private final Tokenizer row;
  private final HeaderCopies copies;
  private final Function<Message, RowFault> fault;
  private long repeatedHeaders;

  /** {@code fault} places a reason at the current row. */
  RowInspector(TextLayout layout, Tokenizer row, Function<Message, RowFault> fault) {
    this.layout = layout;
    this.row = row;
    this.fault = fault;
    checks = layout.checks();
    valueFormat = layout.valueFormat();
    copies = new HeaderCopies(checks.header(), row);
  }

  long repeatedHeaders() {
    return repeatedHeaders;
  }

  /**
   * Whether the row is the header again. Ask before parsing it: were it only rejected, the rows
   * below it could be misread.
   */
  boolean passesOver() {
    HeaderCopies.Likeness likeness = copies.ofRow();
    if (likeness == HeaderCopies.Likeness.NONE) {
      return false;
    }
    countHeader(likeness);
    return true;
  }

  private void countHeader(HeaderCopies.Likeness likeness) {
    Message option = valueFormat.option("repeated-headers");
    if (likeness == HeaderCopies.Likeness.REORDERED) {
      throw doubt(
          Message.of(
              "is the header in another order, so the rows below it may have that order too. Give"
                  + " the parts as files of their own, or say {} with keep if it is a row.",
              option));
    }
    if (likeness == HeaderCopies.Likeness.RESPELLED && !checks.skipsRespelled()) {
      throw doubt(
          Message.of(
              "may be the header in another spelling. {} with skip passes over it, and with keep"
                  + " reads it as a row.",
              option));
    }
    repeatedHeaders++;
  }

  /** Throws if a row that could be read has a second reading. */
  void check() {
    if (row.firstByte() == '#' || row.spansLines() || row.isNearEnd()) {
      checkClosely();
    }
  }

  private void checkClosely() {
    if (row.firstByte() == '#' && checks.comments() && isComment()) {
      throw doubt(
          Message.of(
              "may be a comment or a row. {} with '#' passes over such lines, and with '' reads"
                  + " them as rows.",
              valueFormat.option("comment")));
    }
    if (row.spansLines() && checks.strayQuotes() && foldsRows()) {
      throw doubt(
          Message.of(
              "may be one row or several: a quote opens in it and closes on a later line, but each"
                  + " line also fits as a row. {} with none reads several, and with '\"' one.",
              valueFormat.option("quote")));
    }
    if (row.isNearEnd() && isTotals()) {
      List<String> notes = row.linesAfter();
      if (notes.stream().allMatch(this::isNote)) {
        throw doubt(
            Message.of(
                "may be a footer or a row. {} with {} passes over it, and with 0 reads it as a"
                    + " row.",
                valueFormat.option("skip-footer"),
                notes.size() + 1));
      }
    }
  }

  private RowFault doubt(Message predicate) {
    return fault.apply(Message.of("{} {}", Display.quote(row.text().toString()), predicate));
  }

  private boolean isComment() {
    String first = row.strings(1).get(0);
    return checks.numbered()
        ? !SPREADSHEET_ERROR.matcher(first).matches()
        : first.startsWith("# ") && !first.startsWith("# of ");
  }

  private boolean isTotals() {
    TotalsRow totals = checks.totals();
    return totals != null
        && row.flaw() == Tokenizer.Flaw.NONE
        && totals.match(row.strings(Math.min(row.cells(), layout.width())));
  }

  /** Whether a line has only a first cell, as a source or a date below a table does. */
  private boolean isNote(String line) {
    String rest = line.substring(line.startsWith("\"") ? Math.max(0, line.indexOf('"', 1)) : 0);
    String separator = layout.dialect().separator();
    return !rest.contains(separator)
        || rest.substring(rest.indexOf(separator)).replace(separator, "").isBlank();
  }

  private boolean foldsRows() {
    String separator = layout.dialect().separator();
    // Commas are common within quoted text, so there it takes more to be suspicious.
    boolean prose = !separator.equals("\t") && !separator.equals("|");
    if (layout.width() < 2 || !row.hasQuotes() || (prose && !checks.numbered())) {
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

  /** What may mend a bad row, as sentences that follow its fault; perhaps none. */
  Message advice() {
    String text = row.text().toString();
    Matcher comment = COMMENT.matcher(text);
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
    boolean footer = row.isNearEnd() && (row.cells() < layout.width() || isTotals());
    return Message.of(
        "{}{}",
        TextFaults.escapeAdvice(text, layout.dialect(), valueFormat),
        footer
            ? Message.of(
                " If the file ends in a footer, see {}.", valueFormat.option("skip-footer"))
            : "");
  }
}
