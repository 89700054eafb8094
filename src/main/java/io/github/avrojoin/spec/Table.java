package io.github.avrojoin.spec;

import java.io.InputStream;
import java.net.URL;
import java.nio.charset.Charset;
import java.text.DecimalFormat;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;

/**
 * A table to read, and how to read it. What is not set is found from the files.
 *
 * <p>Immutable: each {@code with} method returns a changed copy, and an accessor reads each option.
 */
public final class Table {
  private static final Options.Key<List<String>> PATHS = new Options.Key<>("paths");
  private static final Options.Key<DatabaseUrl> URL = new Options.Key<>("url");
  private static final Options.Key<String> TABLE = new Options.Key<>("table");
  private static final Options.Key<String> QUERY = new Options.Key<>("query");
  private static final Options.Key<InputStream> STREAM = new Options.Key<>("stream");
  private static final Options.Key<Map<String, String>> TYPES = new Options.Key<>("types");
  private static final Options.Key<Boolean> HEADER = new Options.Key<>("header");
  private static final Options.Key<String> QUOTE = new Options.Key<>("quote");
  private static final Options.Key<List<String>> WHERE = new Options.Key<>("where");
  private static final Options.Key<String> NAME = new Options.Key<>("name");
  private static final Options.Key<Schema> SCHEMA = new Options.Key<>("schema");
  private static final Options.Key<String> DELIMITER = new Options.Key<>("delimiter");
  private static final Options.Key<List<String>> COLUMNS = new Options.Key<>("columns");
  private static final Options.Key<Integer> SKIP = new Options.Key<>("skip");
  private static final Options.Key<List<String>> NULLS = new Options.Key<>("nulls");
  private static final Options.Key<Charset> ENCODING = new Options.Key<>("encoding");
  private static final Options.Key<String> DATE_FORMAT = new Options.Key<>("dateFormat");
  private static final Options.Key<String> TIMESTAMP_FORMAT = new Options.Key<>("timestampFormat");
  private static final Options.Key<Boolean> DECIMAL_COMMA = new Options.Key<>("decimalComma");
  private static final Options.Key<Boolean> ALL_STRINGS = new Options.Key<>("allStrings");
  private static final Options.Key<Character> ESCAPE = new Options.Key<>("escape");
  private static final Options.Key<String> COMMENT = new Options.Key<>("comment");
  private static final Options.Key<String> SHEET = new Options.Key<>("sheet");
  private static final Options.Key<String> ROWS_AT = new Options.Key<>("rowsAt");
  private static final Options.Key<Integer> SKIP_FOOTER = new Options.Key<>("skipFooter");
  private static final Options.Key<RepeatedHeaders> REPEATED_HEADERS =
      new Options.Key<>("repeatedHeaders");
  private static final Options.Key<String> NUMBER_FORMAT = new Options.Key<>("numberFormat");
  private static final Options.Key<Boolean> INFER_TYPES = new Options.Key<>("inferTypes");
  private static final Options.Key<Long> SNAPSHOT = new Options.Key<>("snapshot");
  private static final Options.Key<Boolean> PLAIN_FILES = new Options.Key<>("plainFiles");

  private static final Options.Key<List<NamedExpression>> ADD = new Options.Key<>("add");
  private static final Options.Key<List<String>> FILTER = new Options.Key<>("filter");
  private static final Options.Key<Boolean> DISTINCT = new Options.Key<>("distinct");
  private static final Options.Key<List<String>> LATEST = new Options.Key<>("latest");
  private static final Options.Key<List<String>> EARLIEST = new Options.Key<>("earliest");
  private static final Options.Key<List<String>> UNNEST = new Options.Key<>("unnest");
  private static final Options.Key<String> SOURCE_COLUMN = new Options.Key<>("sourceColumn");
  private static final Options.Key<List<String>> GROUP_BY = new Options.Key<>("groupBy");
  private static final Options.Key<List<NamedExpression>> AGG = new Options.Key<>("agg");
  private static final Options.Key<String> PREFIX = new Options.Key<>("prefix");

  private static final Options.Key<String> CATALOG = new Options.Key<>("catalog");

  private final Options options;

  private Table(Options options) {
    this.options = options;
  }

  /**
   * The table in these files, folders or globs, on any Hadoop file system, or at the URL of a
   * database.
   */
  public static Table at(String... paths) {
    if (paths.length == 0 || Arrays.asList(paths).contains("")) {
      throw new InvalidRequestException("A table needs a path.");
    }
    Optional<DatabaseUrl> url =
        Arrays.stream(paths).flatMap(path -> DatabaseUrl.in(path).stream()).findFirst();
    if (url.isEmpty()) {
      return new Table(Options.NONE.with(PATHS, List.of(paths)));
    }
    if (paths.length > 1) {
      throw new InvalidRequestException(
          url.get() + " is a database, and must be its table's only path.");
    }
    return new Table(Options.NONE.with(PATHS, List.of(url.get().toString())).with(URL, url.get()));
  }

  /** The table in a stream, which the first run reads to its end and leaves open. */
  public static Table of(InputStream stream) {
    return new Table(Options.NONE.with(STREAM, stream));
  }

  public List<String> paths() {
    return options.get(PATHS).orElse(List.of());
  }

  public Optional<InputStream> stream() {
    return options.get(STREAM);
  }

  /**
   * The database that it is in, if its path is a URL. {@link #paths} has that without its password.
   */
  public Optional<DatabaseUrl> url() {
    return options.get(URL);
  }

  /**
   * The table or view of a database, also as {@code schema.name}. By default it is the only one.
   */
  public Table withTable(String table) {
    return with(TABLE, table);
  }

  public Optional<String> table() {
    return options.get(TABLE);
  }

  /** Reads the result of a query on a database, in that database's SQL. It runs read-only. */
  public Table withQuery(String query) {
    return with(QUERY, query);
  }

  public Optional<String> query() {
    return options.get(QUERY);
  }

  /**
   * Gives one text column a nullable type, such as {@code long}, {@code date} or {@code
   * decimal(12,2)}.
   */
  public Table withType(String column, String type) {
    Map<String, String> types = new LinkedHashMap<>(types());
    types.put(column, type);
    return with(TYPES, Collections.unmodifiableMap(types));
  }

  public Map<String, String> types() {
    return options.get(TYPES).orElse(Map.of());
  }

  /** Says that the first row of each text file names the columns. */
  public Table withHeader() {
    return with(HEADER, true);
  }

  /** Says that the first row of each text file is data. */
  public Table withoutHeader() {
    return with(HEADER, false);
  }

  public Optional<Boolean> header() {
    return options.get(HEADER);
  }

  /** The character that encloses a cell, instead of {@code "}. */
  public Table withQuote(char quote) {
    return with(QUOTE, String.valueOf(quote));
  }

  /** Says that no character encloses a cell. */
  public Table withoutQuote() {
    return with(QUOTE, "");
  }

  /** The quote, if it was set; the empty string for none. */
  public Optional<String> quote() {
    return options.get(QUOTE);
  }

  /**
   * Keeps only the rows for which a condition holds, such as {@code qty >= 10} or {@code city is
   * not null}. All conditions must hold.
   */
  public Table withWhere(String condition) {
    return with(WHERE, Options.plus(where(), condition));
  }

  public List<String> where() {
    return options.get(WHERE).orElse(List.of());
  }

  /**
   * Names the table in a join of several: {@code NAME.column} then finds its columns, and {@code
   * _NAME} is the suffix of those whose names are taken.
   */
  public Table withName(String name) {
    return with(NAME, name);
  }

  public Optional<String> name() {
    return options.get(NAME);
  }

  /** For text, the columns' types. For Avro, the reader schema. */
  public Table withSchema(Schema schema) {
    return with(SCHEMA, schema);
  }

  public Optional<Schema> schema() {
    return options.get(SCHEMA);
  }

  /**
   * The text between two cells, or {@code whitespace} for runs of spaces and tabs. By default it is
   * found in each file.
   */
  public Table withDelimiter(String delimiter) {
    return with(DELIMITER, delimiter);
  }

  public Optional<String> delimiter() {
    return options.get(DELIMITER);
  }

  /** Names for text that has no header; {@code _} skips a column. */
  public Table withColumns(List<String> columns) {
    return with(COLUMNS, List.copyOf(columns));
  }

  public List<String> columns() {
    return options.get(COLUMNS).orElse(List.of());
  }

  /** The number of lines above the header. By default title lines are found. */
  public Table withSkip(int skip) {
    return with(SKIP, Options.atLeast(0, skip, "Table.withSkip"));
  }

  public Optional<Integer> skip() {
    return options.get(SKIP);
  }

  /** The cells that stand for null, instead of the empty one. */
  public Table withNulls(List<String> nulls) {
    return with(NULLS, List.copyOf(nulls));
  }

  public List<String> nulls() {
    return options.get(NULLS).orElse(List.of());
  }

  /** The encoding of text. By default UTF-8, or what a byte order mark says. */
  public Table withEncoding(Charset encoding) {
    return with(ENCODING, encoding);
  }

  public Optional<Charset> encoding() {
    return options.get(ENCODING);
  }

  /** A {@link DateTimeFormatter} pattern for date columns. */
  public Table withDateFormat(String dateFormat) {
    return with(DATE_FORMAT, dateFormat);
  }

  public Optional<String> dateFormat() {
    return options.get(DATE_FORMAT);
  }

  /** A {@link DateTimeFormatter} pattern for timestamp columns. */
  public Table withTimestampFormat(String timestampFormat) {
    return with(TIMESTAMP_FORMAT, timestampFormat);
  }

  public Optional<String> timestampFormat() {
    return options.get(TIMESTAMP_FORMAT);
  }

  /** Reads numbers written like {@code 1.234,5}. */
  public Table withDecimalComma() {
    return with(DECIMAL_COMMA, true);
  }

  public boolean decimalComma() {
    return options.get(DECIMAL_COMMA).orElse(false);
  }

  /** Stops a conversion from inferring types for text that has no schema. */
  public Table withAllStrings() {
    return with(ALL_STRINGS, true);
  }

  public boolean allStrings() {
    return options.get(ALL_STRINGS).orElse(false);
  }

  /** The character that makes the next one literal, within quotes or not. */
  public Table withEscape(char escape) {
    return with(ESCAPE, escape);
  }

  public Optional<Character> escape() {
    return options.get(ESCAPE);
  }

  /**
   * Passes over the lines that start with this, outside quotes. The empty string says that there
   * are none.
   */
  public Table withComment(String comment) {
    return with(COMMENT, comment);
  }

  public Optional<String> comment() {
    return options.get(COMMENT);
  }

  /**
   * The sheet of an Excel workbook, or {@code *} for all that are visible. By default it is the one
   * visible sheet that has cells.
   */
  public Table withSheet(String sheet) {
    return with(SHEET, sheet);
  }

  public Optional<String> sheet() {
    return options.get(SHEET);
  }

  /**
   * The dotted path of the array that holds a JSON document's rows, or {@code .} if the document is
   * itself a row.
   */
  public Table withRowsAt(String path) {
    return with(ROWS_AT, path);
  }

  public Optional<String> rowsAt() {
    return options.get(ROWS_AT);
  }

  /** Passes over this many lines at the end of each file, not counting blank ones. */
  public Table withSkipFooter(int skipFooter) {
    return with(SKIP_FOOTER, Options.atLeast(0, skipFooter, "Table.withSkipFooter"));
  }

  public Optional<Integer> skipFooter() {
    return options.get(SKIP_FOOTER);
  }

  /** What becomes of copies of the header among the rows. By default they are passed over. */
  public Table withRepeatedHeaders(RepeatedHeaders repeatedHeaders) {
    return with(REPEATED_HEADERS, repeatedHeaders);
  }

  public Optional<RepeatedHeaders> repeatedHeaders() {
    return options.get(REPEATED_HEADERS);
  }

  /** A {@link DecimalFormat} pattern for the numbers that are not written plainly. */
  public Table withNumberFormat(String numberFormat) {
    return with(NUMBER_FORMAT, numberFormat);
  }

  public Optional<String> numberFormat() {
    return options.get(NUMBER_FORMAT);
  }

  /** Gives each untyped column the type that the values of all its rows have. */
  public Table withInferTypes() {
    return with(INFER_TYPES, true);
  }

  public boolean inferTypes() {
    return options.get(INFER_TYPES).orElse(false);
  }

  /**
   * Reads a Delta table at this version, or an Iceberg table at the snapshot of this id, with the
   * columns of that time.
   */
  public Table withSnapshot(long snapshot) {
    return with(SNAPSHOT, snapshot);
  }

  public Optional<Long> snapshot() {
    return options.get(SNAPSHOT);
  }

  /**
   * The local file with Iceberg's catalog properties, for the path {@code iceberg:NAMESPACE.TABLE}.
   */
  public Table withCatalog(String file) {
    return with(CATALOG, file);
  }

  public Optional<String> catalog() {
    return options.get(CATALOG);
  }

  /** Reads every file of a folder that only a table's log explains, such as Hudi's. */
  public Table withPlainFiles() {
    return with(PLAIN_FILES, true);
  }

  public boolean plainFiles() {
    return options.get(PLAIN_FILES).orElse(false);
  }

  /** Adds a last column with each row's file, relative to the table's path, or its sheet. */
  public Table withSourceColumn(String name) {
    return with(SOURCE_COLUMN, name);
  }

  public Optional<String> sourceColumn() {
    return options.get(SOURCE_COLUMN);
  }

  /**
   * Gives a row for each element of an array, or a column for each field of a record. A dotted path
   * reaches into a record. An empty or null array gives one row with null.
   */
  public Table withUnnest(String column) {
    return with(UNNEST, Options.plus(unnest(), column));
  }

  public List<String> unnest() {
    return options.get(UNNEST).orElse(List.of());
  }

  /** Adds a last column before the join, or gives the column of this name a new value. */
  public Table withAdd(String name, String expression) {
    return with(ADD, Options.plus(add(), new NamedExpression(name, expression)));
  }

  public List<NamedExpression> add() {
    return options.get(ADD).orElse(List.of());
  }

  /** Keeps only the rows for which an SQL expression is true. It sees the added columns. */
  public Table withFilter(String expression) {
    return with(FILTER, Options.plus(filter(), expression));
  }

  public List<String> filter() {
    return options.get(FILTER).orElse(List.of());
  }

  /** Keeps one of each equal row. */
  public Table withDistinct() {
    return with(DISTINCT, true);
  }

  public boolean distinct() {
    return options.get(DISTINCT).orElse(false);
  }

  /** Of the rows that share a join key, keeps the one that is greatest in these columns. */
  public Table withLatest(List<String> columns) {
    return with(LATEST, List.copyOf(columns));
  }

  public List<String> latest() {
    return options.get(LATEST).orElse(List.of());
  }

  /** Of the rows that share a join key, keeps the one that is least in these columns. */
  public Table withEarliest(List<String> columns) {
    return with(EARLIEST, List.copyOf(columns));
  }

  public List<String> earliest() {
    return options.get(EARLIEST).orElse(List.of());
  }

  /** Gives one row for each value of these columns, before the join. */
  public Table withGroupBy(List<String> columns) {
    return with(GROUP_BY, List.copyOf(columns));
  }

  public List<String> groupBy() {
    return options.get(GROUP_BY).orElse(List.of());
  }

  /** Adds a total of each group, before the join. By default the groups are the join's keys. */
  public Table withAgg(String name, String aggregate) {
    return with(AGG, Options.plus(agg(), new NamedExpression(name, aggregate)));
  }

  public List<NamedExpression> agg() {
    return options.get(AGG).orElse(List.of());
  }

  /** Starts the names of its columns in a join's result, except for a key that both sides share. */
  public Table withPrefix(String prefix) {
    return with(PREFIX, prefix);
  }

  public Optional<String> prefix() {
    return options.get(PREFIX);
  }

  private <T> Table with(Options.Key<T> key, T value) {
    return new Table(options.with(key, value));
  }

  @Override
  public String toString() {
    return "Table" + options;
  }
}
