package io.github.avrojoin.spec;

import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/**
 * Where a run writes, and in what form. Nothing is visible there until it is whole.
 *
 * <p>Immutable: each {@code with} method returns a changed copy, and an accessor reads each option.
 */
public final class Output {
  private static final Options.Key<String> PATH = new Options.Key<>("path");
  private static final Options.Key<OutputStream> STREAM = new Options.Key<>("stream");
  private static final Options.Key<Boolean> HEADER = new Options.Key<>("header");
  private static final Options.Key<List<String>> BUCKET_BY = new Options.Key<>("bucketBy");
  private static final Options.Key<Integer> BUCKETS = new Options.Key<>("buckets");
  private static final Options.Key<Format> FORMAT = new Options.Key<>("format");
  private static final Options.Key<Codec> CODEC = new Options.Key<>("codec");
  private static final Options.Key<String> RECORD_NAME = new Options.Key<>("recordName");
  private static final Options.Key<String> TEXT_OUTPUT = new Options.Key<>("textOutput");
  private static final Options.Key<String> DELIMITER = new Options.Key<>("delimiter");
  private static final Options.Key<String> NULL_TEXT = new Options.Key<>("nullText");
  private static final Options.Key<Boolean> BOM = new Options.Key<>("bom");
  private static final Options.Key<Boolean> SPREADSHEET_SAFE = new Options.Key<>("spreadsheetSafe");
  private static final Options.Key<Lines<?>> LINES = new Options.Key<>("lines");
  private static final Options.Key<List<String>> PARTITION_BY = new Options.Key<>("partitionBy");
  private static final Options.Key<Boolean> OVERWRITE = new Options.Key<>("overwrite");
  private static final Options.Key<String> REJECTS = new Options.Key<>("rejects");
  private static final Options.Key<Long> MAX_REJECTS = new Options.Key<>("maxRejects");
  private static final Options.Key<String> REPORT = new Options.Key<>("report");
  private static final Options.Key<Boolean> DECIMAL_COMMA = new Options.Key<>("decimalComma");
  private static final Options.Key<Boolean> STRICT = new Options.Key<>("strict");

  private static final Options.Key<Long> LEAST_ROWS = new Options.Key<>("leastRows");
  private static final Options.Key<Long> MOST_ROWS = new Options.Key<>("mostRows");
  private static final Options.Key<List<String>> PROTECTED_FILES =
      new Options.Key<>("protectedFiles");

  private static final Options.Key<Boolean> IN_PLACE = new Options.Key<>("inPlace");

  private static final Options.Key<Boolean> APPEND = new Options.Key<>("append");
  private static final Options.Key<String> CATALOG = new Options.Key<>("catalog");

  private final Options options;

  private Output(Options options) {
    this.options = options;
  }

  /**
   * One file if the path ends in {@code .avro}, {@code .csv}, {@code .tsv} or {@code .jsonl} (text
   * may add {@code .gz}); a folder of part files if it ends in {@code /} or has no extension. The
   * other paths of a run follow the same rule.
   */
  public static Output to(String path) {
    return new Output(Options.NONE.with(PATH, path));
  }

  /** A stream, which gets nothing unless the run succeeds, and is left open. */
  public static Output to(OutputStream stream) {
    return new Output(Options.NONE.with(STREAM, stream));
  }

  /**
   * The base of an upsert itself, which is replaced whole or not at all, in the form that it has.
   */
  public static Output inPlace() {
    return new Output(Options.NONE.with(IN_PLACE, true));
  }

  public boolean isInPlace() {
    return options.get(IN_PLACE).orElse(false);
  }

  public Optional<String> path() {
    return options.get(PATH);
  }

  public Optional<OutputStream> stream() {
    return options.get(STREAM);
  }

  /**
   * The stream that a text copy, rejects or unmatched rows go to, as CSV, if their path is {@code
   * -}.
   */
  public Output withStream(OutputStream stream) {
    return with(STREAM, stream);
  }

  /** Leaves the header out of CSV and TSV. */
  public Output withoutHeader() {
    return with(HEADER, false);
  }

  public boolean header() {
    return options.get(HEADER).orElse(true);
  }

  /** Writes sorted buckets, so that joins on these columns need no shuffle. */
  public Output withBuckets(List<String> columns, int count) {
    return with(BUCKET_BY, List.copyOf(columns))
        .with(BUCKETS, Options.atLeast(1, count, "Output.withBuckets"));
  }

  public List<String> bucketBy() {
    return options.get(BUCKET_BY).orElse(List.of());
  }

  public Optional<Integer> buckets() {
    return options.get(BUCKETS);
  }

  /** The format of a folder (Avro by default) or of a stream (CSV by default). */
  public Output withFormat(Format format) {
    return with(FORMAT, format);
  }

  public Optional<Format> format() {
    return options.get(FORMAT);
  }

  /** The compression of Avro files. Snappy by default. */
  public Output withCodec(Codec codec) {
    return with(CODEC, codec);
  }

  public Optional<Codec> codec() {
    return options.get(CODEC);
  }

  /** The full name of the Avro record. */
  public Output withRecordName(String recordName) {
    return with(RECORD_NAME, recordName);
  }

  public Optional<String> recordName() {
    return options.get(RECORD_NAME);
  }

  /** Writes a second copy as text, from the same pass. */
  public Output withTextOutput(String textOutput) {
    return with(TEXT_OUTPUT, textOutput);
  }

  public Optional<String> textOutput() {
    return options.get(TEXT_OUTPUT);
  }

  /** The text between two cells of CSV or TSV. */
  public Output withDelimiter(String delimiter) {
    return with(DELIMITER, delimiter);
  }

  public Optional<String> delimiter() {
    return options.get(DELIMITER);
  }

  /** The text of a null in CSV or TSV, instead of the empty cell. */
  public Output withNullText(String nullText) {
    return with(NULL_TEXT, nullText);
  }

  public Optional<String> nullText() {
    return options.get(NULL_TEXT);
  }

  /** Starts each CSV or TSV file with a byte order mark, as Excel needs it. */
  public Output withBom() {
    return with(BOM, true);
  }

  public boolean bom() {
    return options.get(BOM).orElse(false);
  }

  /** Puts an apostrophe before cells that a spreadsheet would run as a formula. */
  public Output withSpreadsheetSafe() {
    return with(SPREADSHEET_SAFE, true);
  }

  /** Leaves such cells as they are, also after a byte order mark. */
  public Output withoutSpreadsheetSafe() {
    return with(SPREADSHEET_SAFE, false);
  }

  /** What was said of cells that a spreadsheet would run. If nothing, {@link #bom} decides. */
  public Optional<Boolean> spreadsheetSafe() {
    return options.get(SPREADSHEET_SAFE);
  }

  /** Writes text with your own function, a line for each row, instead of as CSV. */
  public Output withLines(Lines<?> lines) {
    return with(LINES, lines);
  }

  public Optional<Lines<?>> lines() {
    return options.get(LINES);
  }

  /** Writes a {@code column=value} folder for each value of these columns. */
  public Output withPartitionBy(List<String> partitionBy) {
    return with(PARTITION_BY, List.copyOf(partitionBy));
  }

  public List<String> partitionBy() {
    return options.get(PARTITION_BY).orElse(List.of());
  }

  /**
   * Replaces a file, an empty folder or a folder with {@code _SUCCESS}, once the new output is
   * whole.
   */
  public Output withOverwrite() {
    return with(OVERWRITE, true);
  }

  public boolean overwrite() {
    return options.get(OVERWRITE).orElse(false);
  }

  /**
   * Adds the rows to a Delta or Iceberg table, as one new version. {@link #withOverwrite} replaces
   * its rows in the same way.
   */
  public Output withAppend() {
    return with(APPEND, true);
  }

  public boolean append() {
    return options.get(APPEND).orElse(false);
  }

  /**
   * The local file with Iceberg's catalog properties, for the path {@code iceberg:NAMESPACE.TABLE}.
   */
  public Output withCatalog(String file) {
    return with(CATALOG, file);
  }

  public Optional<String> catalog() {
    return options.get(CATALOG);
  }

  /** Keeps bad rows at this path and goes on, instead of failing at the first. */
  public Output withRejects(String rejects) {
    return with(REJECTS, rejects);
  }

  public Optional<String> rejects() {
    return options.get(REJECTS);
  }

  /** Fails when there are more bad rows than this. */
  public Output withMaxRejects(long maxRejects) {
    return with(MAX_REJECTS, Options.atLeast(0, maxRejects, "Output.withMaxRejects"));
  }

  public Optional<Long> maxRejects() {
    return options.get(MAX_REJECTS);
  }

  /** Writes the report to this local {@code .json} or {@code .html} file. */
  public Output withReport(String report) {
    return with(REPORT, report);
  }

  public Optional<String> report() {
    return options.get(REPORT);
  }

  /** Writes typed numbers like {@code 1234,5} in CSV and TSV. */
  public Output withDecimalComma() {
    return with(DECIMAL_COMMA, true);
  }

  public boolean decimalComma() {
    return options.get(DECIMAL_COMMA).orElse(false);
  }

  /** Fails with an {@link ExpectationException} if there is a warning. */
  public Output withStrict() {
    return with(STRICT, true);
  }

  public boolean strict() {
    return options.get(STRICT).orElse(false);
  }

  /** Fails with an {@link ExpectationException} unless the result has from least to most rows. */
  public Output withExpectRows(long least, long most) {
    if (least < 0 || least > most) {
      throw new InvalidRequestException(
          "Output.withExpectRows needs a range that some count is in, not "
              + least
              + ".."
              + most
              + ".");
    }
    return with(LEAST_ROWS, least).with(MOST_ROWS, most);
  }

  public long leastRows() {
    return options.get(LEAST_ROWS).orElse(0L);
  }

  public long mostRows() {
    return options.get(MOST_ROWS).orElse(Long.MAX_VALUE);
  }

  /** Adds a local file that no output may replace, such as the one that a schema was read from. */
  public Output withProtectedFile(String file) {
    return with(PROTECTED_FILES, Options.plus(protectedFiles(), file));
  }

  public List<String> protectedFiles() {
    return options.get(PROTECTED_FILES).orElse(List.of());
  }

  private <T> Output with(Options.Key<T> key, T value) {
    return new Output(options.with(key, value));
  }

  @Override
  public String toString() {
    return "Output" + options;
  }
}
