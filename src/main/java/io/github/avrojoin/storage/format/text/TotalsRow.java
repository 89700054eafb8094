package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.value.NullWords;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells a last row of totals from a row that is only named so, by the first rows of its file.
 *
 * @param rows how many of them were seen
 */
record TotalsRow(List<Seen> columns, int rows, boolean decimalComma) implements Serializable {
  private static final String WORD = "total|sum|summe|gesamt|totale|totaal";
  private static final Pattern NAME = Pattern.compile("(?i)" + WORD);
  private static final Pattern PHRASE = Pattern.compile("(?is)(" + WORD + "|totals)[ :(].*");
  private static final Pattern LABEL =
      Pattern.compile(
          "(?iu)(grand |sub[ -]?|overall )totals? ?:?|totals|("
              + WORD
              + "|totals) ?:|total g[eé]n[eé]ral|gesamt(summe|ergebnis)|(合计|总计|合計|総計|итого)[:：]?");
  private static final Pattern ROW_COUNT =
      Pattern.compile("(?i)\\(?\\d+ (rows?|records?)( affected| selected)?[.)]?");
  private static final Pattern DECORATION = Pattern.compile("[\\p{Sc}%'\\h]");
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("[-+]?(\\d{1,30}(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern ENDS_IN_DECIMAL_COMMA = Pattern.compile("[^,]*,(\\d\\d?|\\d{4,})");
  private static final int MOST_COLUMNS = 64;

  /** The rows that were summed may have been rounded since. */
  private static final double ROUNDING = 0.01;

  /**
   * What the first rows have in one column.
   *
   * @param sum NaN unless they are numbers
   * @param full whether none is blank
   * @param values whether they are numbers or times
   * @param named whether one is named like a total, which makes that a category
   */
  record Seen(
      double sum, double least, double greatest, boolean full, boolean values, boolean named)
      implements Serializable {
    boolean addsUpTo(double number) {
      return greatest < sum && Math.abs(number - sum) <= Math.abs(sum) * 1e-9;
    }

    /** Rows that were not seen can only add to the sum, unless there are negative ones. */
    boolean mayAddUpTo(double number) {
      return !Double.isNaN(sum + number)
          && (least < 0 || (sum > 0 && number >= sum * (1 - ROUNDING)));
    }
  }

  static TotalsRow of(List<HeadRow> rows, boolean decimalComma) {
    // In a short file, the totals are among the first rows.
    int end = rows.size();
    for (int at = Math.max(0, rows.size() - Tokenizer.FOOTER_LINES); at < rows.size(); at++) {
      if (isLabelled(rows.get(at)) || (at == rows.size() - 1 && rows.get(at).first().isBlank())) {
        end = at;
      }
    }
    List<HeadRow> above = rows.subList(0, end);
    List<HeadRow> summed = above.stream().filter(row -> !isLabelled(row)).toList();
    List<Seen> columns = new ArrayList<>();
    int width = Math.min(MOST_COLUMNS, above.stream().mapToInt(HeadRow::width).min().orElse(0));
    for (int column = 0; column < width; column++) {
      int at = column;
      CellKind kind = CellKind.ofColumn(summed, at);
      DoubleSummaryStatistics numbers = new DoubleSummaryStatistics();
      for (int row = 0; row < summed.size() && !Double.isNaN(numbers.getSum()); row++) {
        String cell = summed.get(row).cells().get(at);
        if (!isMissing(cell)) {
          numbers.accept(number(cell, decimalComma));
        }
      }
      columns.add(
          new Seen(
              numbers.getSum(),
              numbers.getMin(),
              numbers.getMax(),
              summed.stream().noneMatch(row -> isMissing(row.cells().get(at))),
              kind.isValue(),
              above.stream().anyMatch(row -> NAME.matcher(row.cells().get(at).strip()).matches())));
    }
    return new TotalsRow(columns, summed.size(), decimalComma);
  }

  private static boolean isLabelled(HeadRow row) {
    String label =
        row.cells().stream().filter(cell -> !cell.isBlank()).findFirst().orElse("").strip();
    return Stream.of(NAME, PHRASE, LABEL).anyMatch(pattern -> pattern.matcher(label).matches());
  }

  private static boolean isMissing(String cell) {
    return cell.isBlank() || NullWords.contains(cell.strip());
  }

  /**
   * An amount as people write it, or NaN. It is only compared, so a guess at its commas does no
   * harm.
   */
  private static double number(String cell, boolean decimalComma) {
    String text = DECORATION.matcher(cell).replaceAll("").replace('(', '-').replace(")", "");
    text =
        decimalComma || ENDS_IN_DECIMAL_COMMA.matcher(text).matches()
            ? text.replace(".", "").replace(',', '.')
            : text.replace(",", "");
    return PLAIN_NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
  }

  /** Whether a row at the end of the file may total or count those above it. */
  boolean match(List<String> cells) {
    int first =
        IntStream.range(0, cells.size())
            .filter(at -> !cells.get(at).isBlank())
            .findFirst()
            .orElse(0);
    String label = cells.get(first).strip();
    if (ROW_COUNT.matcher(label).matches()) {
      return cells.stream().skip(first + 1L).allMatch(String::isBlank);
    }
    if (cells.stream().skip(first).allMatch(cell -> cell.chars().noneMatch(Character::isDigit))) {
      return false;
    }
    if (LABEL.matcher(label).matches()) {
      return true;
    }
    boolean exact = false;
    boolean large = false;
    boolean gap = false;
    boolean described = false;
    for (int at = 0; at < Math.min(cells.size(), columns.size()); at++) {
      Seen column = columns.get(at);
      double number = number(cells.get(at), decimalComma);
      exact |= rows > 2 && column.addsUpTo(number);
      large |= column.mayAddUpTo(number);
      gap |= column.full() && isMissing(cells.get(at));
      described |=
          at != first
              && Double.isNaN(number)
              && !isMissing(cells.get(at))
              && !cells.get(at).strip().equalsIgnoreCase("all");
    }
    if (first >= columns.size()) {
      return false;
    }
    boolean misplaced = columns.get(first).values();
    if (NAME.matcher(label).matches()) {
      return misplaced
          || exact
          || (described ? gap && large : gap || (large && !columns.get(first).named()));
    }
    if (PHRASE.matcher(label).matches()) {
      return misplaced || (!described && (exact || (gap && large)));
    }
    return first > 0 && exact && gap && !described && !Double.isNaN(number(label, decimalComma));
  }
}
