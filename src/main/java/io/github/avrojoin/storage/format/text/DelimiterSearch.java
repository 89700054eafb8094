package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the delimiter of a file: the one that cuts the most of its first rows into the same number
 * of cells.
 */
final class DelimiterSearch {
  private static final Pattern NEVER_SPACED = Pattern.compile("(?is).*\\.[ct]sv(\\.\\w{2,7})?");
  private static final List<String> CANDIDATES = List.of(Dialect.HIVE, "\t", "|", ";", ",");

  private final FileHead head;
  private final Table options;
  private final List<String> names;
  private final int width;

  /**
   * A search with what the request already says of the file.
   *
   * @param names columns that its header should have
   * @param width the number of cells that its rows should have, or 0
   */
  DelimiterSearch(FileHead head, Table options, List<String> names, int width) {
    this.head = head;
    this.options = options;
    this.names = names;
    this.width = width;
  }

  DialectFit find(ValueFormat valueFormat) throws IOException {
    Optional<String> given = options.delimiter().or(head::declaredDelimiter);
    if (given.isPresent()) {
      return read(given.get());
    }
    List<DialectFit> fits = new ArrayList<>();
    for (String candidate : CANDIDATES) {
      fits.add(read(candidate));
    }
    // One column is read as CSV, unless its commas are decimal ones.
    DialectFit single = fits.get(CANDIDATES.indexOf(options.decimalComma() ? ";" : ","));
    single = new DialectFit(single.dialect(), single.rows(), 1, 0);
    if (isHeaderOfOneColumn(single) && fits.stream().allMatch(fit -> fit.rowNaming(names) < 0)) {
      return single;
    }
    fits.removeIf(fit -> !isPlausible(fit));
    if (fits.stream()
        .noneMatch(fit -> 2 * fit.agreeing() > fit.rows().size() || fit.rowNaming(names) >= 0)) {
      Optional<DialectFit> spaced = bySpaces();
      if (spaced.isPresent()) {
        return spaced.get();
      }
    }
    Comparator<DialectFit> merit =
        Comparator.<DialectFit, Boolean>comparing(fit -> fit.rowNaming(names) >= 0)
            .thenComparingInt(fit -> fit.agreeing() - fit.rows().size())
            .thenComparing(fit -> fit.width() == width || fit.width() == width + 1)
            .thenComparing(fit -> fit.rows().stream().noneMatch(HeadRow::strayQuote))
            .thenComparing(fit -> fit.dialect().delimiter().charAt(0) < ' ')
            .thenComparing(fit -> !isPunctuation(fit));
    fits.sort(merit.reversed());
    if (fits.size() > 1 && merit.compare(fits.get(0), fits.get(1)) == 0) {
      throw Problem.invalid(
          Message.of(
              "{} reads equally well with {} and with {} between its cells. Choose with {}.",
              head.file(),
              Display.quote(fits.get(0).dialect().delimiter()),
              Display.quote(fits.get(1).dialect().delimiter()),
              valueFormat.option("delimiter")));
    }
    return fits.isEmpty() ? single : withFollowingSpace(fits.get(0));
  }

  /** The reading that cuts at single spaces, or at runs of them if the columns are aligned. */
  private Optional<DialectFit> bySpaces() throws IOException {
    if (NEVER_SPACED.matcher(head.file()).matches()) {
      return Optional.empty();
    }
    DialectFit single = read(" ");
    if (single.rows().stream().anyMatch(row -> row.filled() < row.width())) {
      DialectFit aligned = read(Dialect.WHITESPACE);
      if (suits(aligned)
          && (!suits(single)
              || aligned.agreeing() > single.agreeing()
              || (aligned.agreeing() == single.agreeing()
                  && aligned.width() < single.width()
                  && single.width() != width))) {
        return Optional.of(aligned);
      }
    }
    return Optional.of(single).filter(this::suits);
  }

  private boolean suits(DialectFit spaced) {
    return spaced.agreeing() > 0
        && ((spaced.agreeing() == spaced.rows().size() && width != 1)
            || spaced.width() == width
            || spaced.rowNaming(names) >= 0);
  }

  /**
   * People type "a, b, c". If the space follows throughout, it belongs to the delimiter and not to
   * the values.
   */
  private DialectFit withFollowingSpace(DialectFit fit) throws IOException {
    if (fit.rows().stream().noneMatch(HeadRow::hasSpaceBeforeEachCell)
        || fit.rows().stream().filter(HeadRow::hasSpaceBeforeACell).count() < 2) {
      return fit;
    }
    DialectFit spaced = read(fit.dialect().withSpace());
    boolean throughout =
        spaced.agreeing() >= Math.max(2, fit.agreeing()) && spaced.width() == fit.width();
    return throughout ? spaced : fit;
  }

  private boolean isHeaderOfOneColumn(DialectFit single) {
    return names.size() == 1
        && !single.rows().isEmpty()
        && single.rows().get(0).width() == 1
        && single.rows().get(0).naming(names) == 1;
  }

  /** A delimiter must cut the first row, or most rows below some titles. */
  private boolean isPlausible(DialectFit fit) {
    if (fit.agreeing() == 0) {
      return false;
    }
    int titles = fit.titles();
    boolean mostAgree = fit.agreeing() >= 2 && 2 * fit.agreeing() > fit.rows().size() - titles;
    return fit.rows().get(0).width() > 1
        || fit.rowNaming(names) >= 0
        || (mostAgree && !isPunctuation(fit));
  }

  /** Whether these are decimal commas, or a space follows each, as in "Smith, John". */
  private boolean isPunctuation(DialectFit fit) {
    return (options.decimalComma() && fit.dialect().delimiter().equals(","))
        || fit.rows().stream().allMatch(row -> row.width() < 2 || row.hasSpaceBeforeEachCell());
  }

  private DialectFit read(String delimiter) throws IOException {
    return read(Dialect.of(delimiter, options));
  }

  private DialectFit read(Dialect dialect) throws IOException {
    return DialectFit.of(dialect, head.rows(dialect));
  }
}
