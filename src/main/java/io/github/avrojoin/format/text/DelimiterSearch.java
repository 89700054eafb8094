package io.github.avrojoin.format.text;

import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.words.Words;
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
public final class DelimiterSearch {
  private static final Pattern NEVER_SPACED = Pattern.compile("(?is).*\\.[ct]sv(\\.\\w{2,7})?");
  private static final List<String> CANDIDATES = List.of(Dialect.HIVE, "\t", "|", ";", ",");

  private final Head head;
  private final Table options;
  private final List<String> names;
  private final int width;

  /**
   * A search with what the request already says of the file.
   *
   * @param names columns that its header should have
   * @param width the number of cells that its rows should have, or 0
   */
  public DelimiterSearch(Head head, Table options, List<String> names, int width) {
    this.head = head;
    this.options = options;
    this.names = names;
    this.width = width;
  }

  public Reading find(Spelling spelling) throws IOException {
    Optional<String> given = options.delimiter().or(head::declaredDelimiter);
    if (given.isPresent()) {
      return read(given.get());
    }
    List<Reading> readings = new ArrayList<>();
    for (String candidate : CANDIDATES) {
      readings.add(read(candidate));
    }
    // One column is read as CSV, unless its commas are decimal ones.
    Reading single = readings.get(CANDIDATES.indexOf(options.decimalComma() ? ";" : ","));
    single = new Reading(single.dialect(), single.rows(), 1, 0);
    if (isHeaderOfOneColumn(single)
        && readings.stream().allMatch(reading -> reading.rowNaming(names) < 0)) {
      return single;
    }
    readings.removeIf(reading -> !isPlausible(reading));
    if (readings.stream()
        .noneMatch(
            reading ->
                2 * reading.agreeing() > reading.rows().size() || reading.rowNaming(names) >= 0)) {
      Optional<Reading> spaced = bySpaces();
      if (spaced.isPresent()) {
        return spaced.get();
      }
    }
    Comparator<Reading> merit =
        Comparator.<Reading, Boolean>comparing(reading -> reading.rowNaming(names) >= 0)
            .thenComparingInt(reading -> reading.agreeing() - reading.rows().size())
            .thenComparing(reading -> reading.width() == width || reading.width() == width + 1)
            .thenComparing(reading -> reading.rows().stream().noneMatch(HeadRow::strayQuote))
            .thenComparing(reading -> reading.dialect().delimiter().charAt(0) < ' ')
            .thenComparing(reading -> !isPunctuation(reading));
    readings.sort(merit.reversed());
    if (readings.size() > 1 && merit.compare(readings.get(0), readings.get(1)) == 0) {
      throw Problem.invalid(
          Message.of(
              "{} reads equally well with {} and with {} between its cells. Choose with {}.",
              head.file(),
              Words.quote(readings.get(0).dialect().delimiter()),
              Words.quote(readings.get(1).dialect().delimiter()),
              spelling.option("delimiter")));
    }
    return readings.isEmpty() ? single : withFollowingSpace(readings.get(0));
  }

  /** The reading that cuts at single spaces, or at runs of them if the columns are aligned. */
  private Optional<Reading> bySpaces() throws IOException {
    if (NEVER_SPACED.matcher(head.file()).matches()) {
      return Optional.empty();
    }
    Reading single = read(" ");
    if (single.rows().stream().anyMatch(row -> row.filled() < row.width())) {
      Reading aligned = read(Dialect.WHITESPACE);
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

  private boolean suits(Reading spaced) {
    return spaced.agreeing() > 0
        && ((spaced.agreeing() == spaced.rows().size() && width != 1)
            || spaced.width() == width
            || spaced.rowNaming(names) >= 0);
  }

  /**
   * People type "a, b, c". If the space follows throughout, it belongs to the delimiter and not to
   * the values.
   */
  private Reading withFollowingSpace(Reading reading) throws IOException {
    if (reading.rows().stream().noneMatch(HeadRow::hasSpaceBeforeEachCell)
        || reading.rows().stream().filter(HeadRow::hasSpaceBeforeACell).count() < 2) {
      return reading;
    }
    Reading spaced = read(reading.dialect().withSpace());
    boolean throughout =
        spaced.agreeing() >= Math.max(2, reading.agreeing()) && spaced.width() == reading.width();
    return throughout ? spaced : reading;
  }

  private boolean isHeaderOfOneColumn(Reading single) {
    return names.size() == 1
        && !single.rows().isEmpty()
        && single.rows().get(0).width() == 1
        && single.rows().get(0).naming(names) == 1;
  }

  /** A delimiter must cut the first row, or most rows below some titles. */
  private boolean isPlausible(Reading reading) {
    if (reading.agreeing() == 0) {
      return false;
    }
    int titles = reading.titles();
    boolean mostAgree =
        reading.agreeing() >= 2 && 2 * reading.agreeing() > reading.rows().size() - titles;
    return reading.rows().get(0).width() > 1
        || reading.rowNaming(names) >= 0
        || (mostAgree && !isPunctuation(reading));
  }

  /** Whether these are decimal commas, or a space follows each, as in "Smith, John". */
  private boolean isPunctuation(Reading reading) {
    return (options.decimalComma() && reading.dialect().delimiter().equals(","))
        || reading.rows().stream().allMatch(row -> row.width() < 2 || row.hasSpaceBeforeEachCell());
  }

  private Reading read(String delimiter) throws IOException {
    return read(Dialect.of(delimiter, options));
  }

  private Reading read(Dialect dialect) throws IOException {
    return Reading.of(dialect, head.rows(dialect));
  }
}
