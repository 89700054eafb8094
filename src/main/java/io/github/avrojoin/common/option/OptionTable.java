package io.github.avrojoin.common.option;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.spec.Absent;
import io.github.avrojoin.spec.Cardinality;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.Diff;
import io.github.avrojoin.spec.Direction;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.NamedExpression;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.RepeatedHeaders;
import io.github.avrojoin.spec.Sides;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Toggle;
import io.github.avrojoin.spec.Upsert;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every option that shapes a request. */
public final class OptionTable {
  public static final List<Option<Table>> READING =
      List.of(
          Option.path(
              "schema",
              Option.Kind.SOURCE_FILE,
              "F.avsc",
              "Text, JSON: the columns' types. Others: the reader schema. Default: nullable"
                  + " strings, or the merge of the files' schemas.",
              (table, file) -> table.withSchema(OptionValues.schema(file))),
          Option.<Table>each(
                  "types",
                  Option.Kind.LIST,
                  "COL=TYPE,...",
                  "Types for some columns, such as 'a=long,b=decimal(12,2),c=date'.",
                  OptionTable::withType)
              .calling("withType")
              .addingUp(),
          Option.<Table>one(
                  "delimiter",
                  "S",
                  "Any string, or whitespace for runs of it; \\t and \\001 are understood. Default:"
                      + " found among , ; tab | \\001 and spaces.",
                  (table, typed) -> table.withDelimiter(OptionValues.unescaped(typed)))
              .forText(Table::delimiter),
          Option.<Table>one(
                  "quote",
                  "C|none",
                  "Default: \", or none when the delimiter is \\001.",
                  OptionTable::withQuote)
              .forText(Table::quote),
          Option.<Table>one(
                  "escape",
                  "C",
                  "Makes the next character literal, as \\ does for Spark and MySQL.",
                  OptionTable::withEscape)
              .forText(Table::escape),
          Option.<Table>one(
                  "comment",
                  "PREFIX",
                  "Pass over the lines that start with it.",
                  Table::withComment)
              .forText(Table::comment),
          Option.<Table>one(
                  "sheet",
                  "NAME",
                  "The sheet of a workbook, or * for all. Default: the one visible sheet with"
                      + " cells.",
                  Table::withSheet)
              .forText(Table::sheet),
          Option.<Table>one(
                  "table",
                  "NAME",
                  "A database's table or view, also as schema.name. Default: its only table.",
                  Table::withTable)
              .forText(Table::table),
          Option.<Table>path(
                  "query",
                  Option.Kind.QUERY,
                  "SQL",
                  "A SELECT for the database to run, read-only, instead of --table.",
                  Table::withQuery)
              .forText(Table::query),
          Option.<Table>one(
                  "rows-at",
                  "PATH",
                  "The array that holds a JSON document's rows, such as data; . reads the document"
                      + " as one row.",
                  Table::withRowsAt)
              .forText(Table::rowsAt),
          Option.<Table>of(
                  "columns",
                  Option.Kind.LIST,
                  "A,_,B",
                  "Names for a file with no header; _ skips a column.",
                  Table::withColumns)
              .forText(Table::columns),
          Option.<Table>flag(
                  "header",
                  "The first row names the columns. Default: it does, unless a schema is given and"
                      + " the row does not name its fields.",
                  Table::withHeader)
              .forText(table -> table.header().orElse(false)),
          Option.<Table>flag(
                  "no-header",
                  "The first row is data. The columns are the schema's fields, else c1, c2, ...",
                  OptionTable::withoutHeader)
              .calling("withoutHeader")
              .forText(table -> !table.header().orElse(true)),
          Option.<Table>one(
                  "skip",
                  "N",
                  "Lines above the header. Default: title lines are found.",
                  (table, typed) ->
                      table.withSkip((int) OptionValues.number("skip", typed, 0, 100_000)))
              .forText(Table::skip),
          Option.<Table>one(
                  "skip-footer",
                  "N",
                  "Lines below the last row, not counting blank ones.",
                  (table, typed) ->
                      table.withSkipFooter(
                          (int) OptionValues.number("skip-footer", typed, 0, 100_000)))
              .forText(Table::skipFooter),
          Option.<Table, RepeatedHeaders>choice(
                  "repeated-headers",
                  RepeatedHeaders.class,
                  "For copies of the header among the rows. Default: skip.",
                  Table::withRepeatedHeaders)
              .forText(Table::repeatedHeaders),
          Option.<Table>of(
                  "null",
                  Option.Kind.REPEATED,
                  "S",
                  "The text of a null; repeatable. Default: the empty cell and \\N.",
                  Table::withNulls)
              .calling("withNulls")
              .forText(Table::nulls),
          Option.<Table>one(
                  "encoding",
                  "NAME",
                  "Default: UTF-8, or what a byte order mark says. Never guessed.",
                  (table, typed) -> table.withEncoding(OptionValues.charset(typed)))
              .forText(Table::encoding),
          Option.<Table>one(
                  "date-format",
                  "P",
                  "A java.time pattern for date columns, such as dd/MM/yyyy. Default: ISO 8601.",
                  Table::withDateFormat)
              .forText(Table::dateFormat),
          Option.<Table>one(
                  "timestamp-format",
                  "P",
                  "The same for timestamps. One with no offset is UTC.",
                  Table::withTimestampFormat)
              .forText(Table::timestampFormat),
          Option.<Table>flag(
                  "decimal-comma", "Numbers are written like 1.234,5.", Table::withDecimalComma)
              .forText(Table::decimalComma),
          Option.<Table>one(
                  "number-format",
                  "P",
                  "A java.text.DecimalFormat pattern for typed numbers, such as '$#,##0.00'.",
                  Table::withNumberFormat)
              .forText(Table::numberFormat),
          Option.<Table>flag(
                  "infer-types",
                  "Give untyped columns the types of their values, from all rows.",
                  Table::withInferTypes)
              .forText(Table::inferTypes),
          Option.<Table>one(
                  "snapshot",
                  "N",
                  "A Delta table's version or an Iceberg table's snapshot id. Default: the current"
                      + " one.",
                  (table, typed) ->
                      table.withSnapshot(OptionValues.number("snapshot", typed, 0, Long.MAX_VALUE)))
              .forText(Table::snapshot),
          Option.path(
              "catalog",
              Option.Kind.SOURCE_FILE,
              "FILE",
              "The properties of a REST or JDBC catalog, for a table or an output that is named"
                  + " iceberg:NAMESPACE.TABLE.",
              Table::withCatalog),
          Option.flag(
              "plain-files",
              "Read every file of a folder that only a table's log explains, such as Hudi's.",
              Table::withPlainFiles),
          Option.one(
              "source-column",
              "NAME",
              "A last column with each row's file, relative to the table's path, or its sheet.",
              Table::withSourceColumn),
          Option.<Table>each(
                  "where",
                  Option.Kind.REPEATED,
                  "'COL OP VALUE'",
                  "Keep only these rows: = != < <= > >=, is null, is not null. Repeatable: all must"
                      + " hold.",
                  Table::withWhere)
              .addingUp());

  public static final List<Option<Table>> CONVERTING =
      List.of(
          Option.<Table>flag(
                  "all-strings",
                  "Do not infer types. By default a column gets a type if every value prints back"
                      + " unchanged.",
                  Table::withAllStrings)
              .forText(Table::allStrings));

  public static final List<Option<JoinStep>> JOINING =
      List.of(
          Option.<JoinStep>each(
                  "on",
                  Option.Kind.LIST,
                  "KEYS",
                  "The keys, left=right: id, or product_id=id, or a=x,b=y, or customer.id=id.",
                  (step, typed) ->
                      step.on(OptionValues.pair(typed).left(), OptionValues.pair(typed).right()))
              .calling("on"),
          Option.choice(
              "type",
              JoinType.class,
              "Default: inner. left, right and full also keep those sides' unmatched rows; semi and"
                  + " anti give the left rows with and without a partner.",
              JoinStep::withType),
          Option.one(
              "suffix",
              "S",
              "For a right column whose name is taken. Default: _right.",
              JoinStep::withSuffix),
          Option.one(
              "indicator",
              "COL",
              "A last column that says both, left_only or right_only.",
              JoinStep::withIndicator),
          Option.flag(
              "nulls-match",
              "Let null keys meet. By default they match nothing.",
              JoinStep::withNullsMatch),
          Option.flag(
              "trim-keys",
              "Ignore spaces, and Excel's =\"...\", around text keys.",
              JoinStep::withTrimKeys),
          Option.flag(
              "ignore-case", "Ignore the letter case of text keys.", JoinStep::withIgnoreCase),
          Option.flag(
              "numeric-keys",
              "Let 007, 7 and 7.0 meet. Other text still compares as text.",
              JoinStep::withNumericKeys),
          Option.flag(
              "normalize-keys",
              "Let keys meet that differ only in how Unicode composes them.",
              JoinStep::withNormalizeKeys),
          Option.one(
              "as-of",
              "T[=U]",
              "Each left row takes the right row of its key with the latest time not after its"
                  + " own.",
              (step, typed) ->
                  step.withAsOf(OptionValues.pair(typed).left(), OptionValues.pair(typed).right())),
          Option.one(
              "tolerance",
              "SPAN",
              "How far off that row may be, such as 90s, 1h or 7d. Default: any distance.",
              JoinStep::withTolerance),
          Option.choice(
              "direction",
              Direction.class,
              "Where --as-of looks. Default: backward. At equal distance, nearest takes the"
                  + " earlier.",
              JoinStep::withDirection),
          Option.of(
              "between",
              Option.Kind.LIST,
              "T=FROM,TO",
              "Each left row meets every right row of its key whose range holds T. A null bound is"
                  + " open.",
              OptionTable::withBetween),
          Option.one(
              "bounds",
              "'[)'",
              "Which ends belong to a range: [) [] (] or (). Default: [).",
              (step, typed) -> step.withBounds(OptionValues.bounds(typed))),
          Option.one(
              "similar",
              "L[=R]",
              "Each left row meets every right row of its key whose text is similar enough, by"
                  + " trigrams. Pairs gain a column similarity.",
              (step, typed) ->
                  step.withSimilar(
                      OptionValues.pair(typed).left(), OptionValues.pair(typed).right())),
          Option.one(
              "min-similarity",
              "S",
              "How similar: above 0, up to 1. Default: 0.5.",
              OptionTable::withMinSimilarity),
          Option.flag(
              "best", "A left row keeps only its most similar partners.", JoinStep::withBest));

  /** The one option of shaping that can also be given for both tables at once. */
  public static final List<Option<Table>> UNNESTING =
      List.of(
          Option.each(
              "unnest",
              Option.Kind.LIST,
              "COL",
              "A row for each element of this array, or a column for each field of this record. COL"
                  + " may be a dotted path. Repeatable.",
              Table::withUnnest));

  /** What a table has in a job file. On the command line, these and the next have a side's name. */
  public static final List<Option<Table>> TABLE_SHAPING =
      List.of(
          UNNESTING.get(0),
          named("add", "A computed column, which may be a key. Repeatable.", Table::withAdd),
          Option.each(
              "filter",
              Option.Kind.EXPRESSION,
              "EXPR",
              "Only the rows for which it is true take part. Repeatable.",
              Table::withFilter),
          Option.flag("distinct", "Only one of each equal row takes part.", Table::withDistinct));

  /** What a step has for its table in a job file. */
  public static final List<Option<Table>> TABLE_JOINING =
      List.of(
          Option.of(
              "latest",
              Option.Kind.LIST,
              "COLS",
              "Of each key's rows, only the one with the greatest COLS takes part.",
              Table::withLatest),
          Option.of(
              "earliest",
              Option.Kind.LIST,
              "COLS",
              "The same with the least.",
              Table::withEarliest),
          Option.of(
              "group-by",
              Option.Kind.LIST,
              "COLS",
              "One row for each value of these takes part.",
              Table::withGroupBy),
          named(
              "agg",
              "A total of each group. By default the groups are the join's keys. Repeatable.",
              Table::withAgg),
          Option.one(
              "prefix",
              "S",
              "For the names of all its columns but a shared key.",
              Table::withPrefix));

  public static final List<Option<Table>> ONE_SIDED =
      Stream.of(TABLE_SHAPING, TABLE_JOINING).flatMap(List::stream).toList();

  /** The shaping that only a conversion has. */
  public static final List<Option<Join>> DEDUPLICATING =
      List.of(
          Option.of(
              "latest",
              Option.Kind.LIST,
              "COLS",
              "After the filter, keep of each key the row with the greatest COLS.",
              Join::withLatest),
          Option.of("per", Option.Kind.LIST, "KEYS", "That key.", Join::withPer));

  public static final List<Option<Join>> SHAPING =
      List.of(
          named(
              "add",
              "A new last column, or a new value for that one, in SQL. Repeatable.",
              Join::withAdd),
          Option.each(
              "filter",
              Option.Kind.EXPRESSION,
              "EXPR",
              "Keep the rows for which it is true. Repeatable.",
              Join::withFilter),
          Option.of(
              "group-by",
              Option.Kind.LIST,
              "COLS",
              "One row for each value of these.",
              Join::withGroupBy),
          named(
              "agg",
              "A total of each group: any SQL over count, sum, avg, min, max and string_agg, each"
                  + " with an optional filter (where ...). Repeatable.",
              Join::withAgg),
          Option.each(
              "select",
              Option.Kind.LIST,
              "A,NEW=OLD",
              "The columns to write; also a.b, a.* and left.*. Default: all.",
              (join, typed) ->
                  OptionValues.isPair(typed)
                      ? join.withSelect(
                          OptionValues.pair(typed).right(), OptionValues.pair(typed).left())
                      : join.withSelect(OptionValues.pair(typed).left())),
          Option.of("drop", Option.Kind.LIST, "A,B", "Columns to leave out.", Join::withDrop),
          Option.flag("distinct", "One of each equal row.", Join::withDistinct),
          Option.of(
              "sort-by",
              Option.Kind.LIST,
              "'A,B desc'",
              "Sort, with nulls last.",
              Join::withSortBy),
          Option.one(
              "limit",
              "N",
              "Only the first N rows.",
              (join, typed) ->
                  join.withLimit(OptionValues.number("limit", typed, 0, Long.MAX_VALUE))),
          Option.path(
              "output-schema",
              Option.Kind.SOURCE_FILE,
              "T.avsc",
              "Write exactly this schema, filled by name, alias or default.",
              (join, file) -> join.withOutputSchema(OptionValues.schema(file))));

  /** The options of a step that a diff and an upsert have too. */
  public static final List<Option<JoinStep>> MATCHING =
      JOINING.stream()
          .filter(option -> option.name().matches("on|nulls-match|ignore-case|.*-keys"))
          .toList();

  public static final List<Option<Diff>> COMPARING =
      List.of(
          Option.flag(
              "rows", "Write whole rows, and not a row for each changed cell.", Diff::withRows),
          Option.of(
              "ignore",
              Option.Kind.LIST,
              "COLS",
              "Columns that are not compared.",
              Diff::withIgnore),
          Option.each(
              "tolerance",
              Option.Kind.LIST,
              "[COL=]AMOUNT",
              "Numbers this close are equal: 0.01, or price=0.01,qty=2%.",
              (diff, typed) ->
                  OptionValues.isPair(typed)
                      ? diff.withTolerance(
                          OptionValues.pair(typed).left(), OptionValues.pair(typed).right())
                      : withOneTolerance(diff, typed)),
          Option.flag(
              "expect-same",
              "Exit 3 if a row differs or a column is in one table only. The output is still"
                  + " written.",
              Diff::withExpectSame));

  public static final List<Option<Upsert>> UPSERTING =
      List.of(
          Option.of(
              "order-by",
              Option.Kind.LIST,
              "COLS",
              "Of a key's changes, the greatest wins. One that is older than its row has no"
                  + " effect.",
              Upsert::withOrderBy),
          Option.one(
              "delete-when",
              "EXPR",
              "Delete a key's row if this is true for its winning change.",
              Upsert::withDeleteWhen),
          Option.of(
              "add-columns",
              Option.Kind.LIST,
              "COLS",
              "Take these columns of CHANGES into the result.",
              Upsert::withAddColumns),
          Option.of(
              "ignore",
              Option.Kind.LIST,
              "COLS",
              "Leave out these columns of CHANGES.",
              Upsert::withIgnore),
          Option.choice(
              "absent",
              Absent.class,
              "What a change means by a JSON key or a column that it leaves out. Default: stop"
                  + " where null would erase a value.",
              Upsert::withAbsent),
          Option.flag(
              "delete-missing",
              "CHANGES is the whole table: delete each key of BASE that it lacks.",
              Upsert::withDeleteMissing),
          Option.of(
              "history",
              Option.Kind.LIST,
              "FROM,TO",
              "Keep every version of a key, with its start and end in these columns of BASE. The"
                  + " current one has a null TO.",
              (upsert, columns) -> {
                if (columns.size() != 2) {
                  throw new InvalidRequestException(
                      "--history takes two columns, as in valid_from,valid_to.");
                }
                return upsert.withHistory(columns.get(0), columns.get(1));
              }),
          Option.one(
              "at",
              "EXPR",
              "When a change takes effect in the history: SQL over its columns, or a constant such"
                  + " as \"date '2024-03-01'\".",
              Upsert::withAt));

  public static final List<Option<JoinStep>> CHECKING =
      List.of(
          Option.choice(
              "expect",
              Cardinality.class,
              "Exit 3 if a key repeats on a side that is 'one'.",
              JoinStep::withExpect),
          Option.each(
              "expect-matched",
              Option.Kind.LIST,
              "SIDE[:SHARE]",
              "left, right or both: exit 3 if a row of it has no partner, or with left:99% if"
                  + " fewer have.",
              OptionTable::withExpectMatched),
          Option.path(
              "left-unmatched",
              Option.Kind.PATH,
              "PATH",
              "Keep the left rows that have no partner.",
              JoinStep::withLeftUnmatched),
          Option.path(
              "right-unmatched",
              Option.Kind.PATH,
              "PATH",
              "Keep the right rows that have no partner.",
              JoinStep::withRightUnmatched));

  public static final List<Option<JoinStep>> PLANNING =
      List.of(
          Option.choice(
              "strategy",
              Strategy.class,
              "Default: auto. All give the same rows; broadcast holds the smaller table in memory.",
              JoinStep::withStrategy),
          Option.choice(
              "bloom",
              Toggle.class,
              "Keep hopeless rows out of the shuffle. Default: auto.",
              JoinStep::withBloom),
          Option.choice(
              "skew",
              Toggle.class,
              "Spread hot keys over the reducers. Default: auto.",
              JoinStep::withSkew),
          Option.one(
              "reducers",
              "N",
              "For repartition. Default: by size.",
              (step, typed) ->
                  step.withReducers((int) OptionValues.number("reducers", typed, 1, 10_000))));

  public static final List<Option<JoinStep>> STEP =
      Stream.of(JOINING, CHECKING, PLANNING).flatMap(List::stream).toList();

  public static final List<Option<Output>> WRITING =
      List.of(
          Option.choice(
              "format",
              Format.class,
              "For stdout (default: csv) or a folder (default: avro). delta and iceberg make a"
                  + " table.",
              Output::withFormat),
          Option.path(
              "text-output",
              Option.Kind.PATH,
              "PATH",
              "A second copy as text, from the same pass.",
              Output::withTextOutput),
          Option.choice(
              "codec", Codec.class, "For Avro and Parquet. Default: snappy.", Output::withCodec),
          Option.one(
              "record-name",
              "NAME",
              "For Avro. Default: avrojoin.Joined for a join.",
              Output::withRecordName),
          Option.<Output>one(
                  "output-delimiter",
                  "S",
                  "For CSV and TSV.",
                  (output, typed) -> output.withDelimiter(OptionValues.unescaped(typed)))
              .calling("withDelimiter"),
          Option.<Output>one(
                  "output-null",
                  "S",
                  "The text of a null. Default: the empty cell.",
                  Output::withNullText)
              .calling("withNullText"),
          Option.<Output>flag("no-output-header", "Write no header.", Output::withoutHeader)
              .calling("withoutHeader"),
          Option.<Output>flag(
                  "output-bom",
                  "Start with a byte order mark, so that Excel reads UTF-8. Implies"
                      + " --spreadsheet-safe.",
                  Output::withBom)
              .calling("withBom"),
          Option.<Output>flag(
                  "output-decimal-comma",
                  "Write typed numbers like 1234,5.",
                  Output::withDecimalComma)
              .calling("withDecimalComma"),
          Option.flag(
              "spreadsheet-safe",
              "Keep cells that a spreadsheet would run as a formula as text.",
              Output::withSpreadsheetSafe),
          Option.<Output>flag(
                  "no-spreadsheet-safe",
                  "Leave such cells as they are, also with --output-bom.",
                  OptionTable::withoutSpreadsheetSafe)
              .calling("withoutSpreadsheetSafe"),
          Option.of(
              "partition-by",
              Option.Kind.LIST,
              "COLS",
              "Write k=v folders. --overwrite then replaces only those written.",
              Output::withPartitionBy),
          Option.<Output>of(
                  "bucket-by",
                  Option.Kind.LIST,
                  "KEYS",
                  "Write sorted buckets, which later joins on these keys merge with no shuffle.",
                  (output, keys) -> output.withBuckets(keys, 1))
              .calling("withBuckets"),
          Option.one(
              "buckets",
              "N",
              "How many; it goes with --bucket-by.",
              (output, typed) ->
                  output.withBuckets(
                      output.bucketBy(),
                      (int) OptionValues.number("buckets", typed, 1, Integer.MAX_VALUE))),
          Option.flag(
              "overwrite",
              "Replace a file, an empty folder or a folder with _SUCCESS, once the new output is"
                  + " whole; or all rows of a Delta or Iceberg table.",
              Output::withOverwrite),
          Option.flag("append", "Add the rows to a Delta or Iceberg table.", Output::withAppend),
          Option.path(
              "rejects",
              Option.Kind.PATH,
              "PATH",
              "Keep bad rows there and go on. By default the first stops the job.",
              Output::withRejects),
          Option.one(
              "max-rejects",
              "N",
              "Fail after more than this many. Default: no limit.",
              (output, typed) ->
                  output.withMaxRejects(
                      OptionValues.number("max-rejects", typed, 0, Long.MAX_VALUE))),
          Option.path(
              "report",
              Option.Kind.LOCAL_PATH,
              "PATH",
              "Write the report to a local .json or .html file.",
              Output::withReport));

  public static final List<Option<Output>> GUARDS =
      List.of(
          Option.one(
              "expect-rows",
              "MIN..MAX",
              "Exit 3 unless the result has so many rows. Either may be left out.",
              OptionTable::withExpectRows),
          Option.flag("strict", "Exit 3 if there is a warning.", Output::withStrict));

  /** Where a command has options of reading, their flag of this name is the output's too. */
  private static final List<Option<Output>> CATALOG =
      List.of(
          Option.path(
              "catalog",
              Option.Kind.SOURCE_FILE,
              "FILE",
              "The properties of a REST or JDBC catalog, for an output that is named"
                  + " iceberg:NAMESPACE.TABLE.",
              Output::withCatalog));

  public static final List<Option<Output>> OUTPUT =
      Stream.of(WRITING, CATALOG, GUARDS).flatMap(List::stream).toList();

  /** All the options, by the class of the API that they change. */
  public static final List<Map.Entry<Class<?>, List<? extends Option<?>>>> BY_CLASS =
      List.of(
          Map.entry(Table.class, Stream.concat(READING.stream(), CONVERTING.stream()).toList()),
          Map.entry(JoinStep.class, STEP),
          Map.entry(Join.class, Stream.concat(SHAPING.stream(), DEDUPLICATING.stream()).toList()),
          Map.entry(Diff.class, COMPARING),
          Map.entry(Upsert.class, UPSERTING),
          Map.entry(Output.class, OUTPUT));

  private OptionTable() {}

  /** The output at a path, or on stdout. */
  public static Output at(Optional<String> path, OutputStream stdout) {
    return path.filter(typed -> !typed.equals("-"))
        .map(typed -> Output.to(typed).withStream(stdout))
        .orElseGet(() -> Output.to(stdout));
  }

  /** An output with the options that {@code given} has values for. */
  public static Output output(
      Output place, Function<Option<Output>, Optional<List<String>>> given) {
    if (WRITING.stream()
            .filter(
                declared ->
                    declared.name().startsWith("bucket") && given.apply(declared).isPresent())
            .count()
        == 1) {
      throw new InvalidRequestException("--bucket-by KEYS and --buckets N go together.");
    }
    return Option.apply(place, OUTPUT, given);
  }

  private static Diff withOneTolerance(Diff diff, String amount) {
    if (diff.tolerance().isPresent()) {
      throw new InvalidRequestException(
          "--tolerance takes one amount for all columns. Write a number with a point, as in 0.5.");
    }
    return diff.withTolerance(amount);
  }

  private static Table withType(Table table, String typed) {
    if (!OptionValues.isPair(typed)) {
      throw new InvalidRequestException(
          "--types needs COLUMN=TYPE, not " + Display.quote(typed) + ".");
    }
    return table.withType(OptionValues.pair(typed).left(), OptionValues.pair(typed).right());
  }

  private static JoinStep withBetween(JoinStep step, List<String> typed) {
    if (typed.size() != 2 || !OptionValues.isPair(typed.get(0))) {
      throw new InvalidRequestException(
          "--between needs a left column and two right ones, such as day=valid_from,valid_to, not "
              + Display.quote(String.join(",", typed))
              + ".");
    }
    ColumnPair start = OptionValues.pair(typed.get(0));
    return step.withBetween(start.left(), start.right(), OptionValues.pair(typed.get(1)).left());
  }

  @FunctionalInterface
  private interface Naming<T> {
    T apply(T request, String name, String expression);
  }

  /** A repeatable option whose values are NAME=EXPR. */
  private static <T> Option<T> named(String option, String help, Naming<T> change) {
    return Option.each(
        option,
        Option.Kind.EXPRESSION,
        "'NAME=EXPR'",
        help,
        (request, typed) -> {
          NamedExpression value = OptionValues.named(option, typed);
          return change.apply(request, value.name(), value.expression());
        });
  }

  private static JoinStep withMinSimilarity(JoinStep step, String typed) {
    double least = typed.matches("\\d*\\.?\\d+") ? Double.parseDouble(typed) : 0;
    if (least <= 0 || least > 1) {
      throw new InvalidRequestException(
          "--min-similarity needs a number above 0, up to 1, such as 0.7, not "
              + Display.quote(typed)
              + ".");
    }
    return step.withMinSimilarity(least);
  }

  private static Table withQuote(Table table, String typed) {
    if (typed.length() != 1 && !typed.equalsIgnoreCase("none")) {
      throw new InvalidRequestException(
          "--quote is one character or none, not " + Display.quote(typed) + ".");
    }
    return typed.length() == 1 ? table.withQuote(typed.charAt(0)) : table.withoutQuote();
  }

  private static Table withoutHeader(Table table) {
    if (table.header().isPresent()) {
      throw new InvalidRequestException("--header and --no-header contradict each other.");
    }
    return table.withoutHeader();
  }

  private static Output withoutSpreadsheetSafe(Output output) {
    if (output.spreadsheetSafe().isPresent()) {
      throw new InvalidRequestException(
          "--spreadsheet-safe and --no-spreadsheet-safe contradict each other.");
    }
    return output.withoutSpreadsheetSafe();
  }

  private static Table withEscape(Table table, String typed) {
    if (typed.length() != 1) {
      throw new InvalidRequestException(
          "--escape is one character, not " + Display.quote(typed) + ".");
    }
    return table.withEscape(typed.charAt(0));
  }

  private static JoinStep withExpectMatched(JoinStep step, String typed) {
    String[] parts = typed.split(":", 2);
    Sides sides = OptionValues.constant("expect-matched", Sides.class, parts[0]);
    if (parts.length > 1 && !parts[1].matches("\\d{1,3}(\\.\\d{1,12})?%")) {
      throw new InvalidRequestException(
          "--expect-matched takes a share like left:99.5%, not " + Display.quote(typed) + ".");
    }
    double percent = parts.length > 1 ? Double.parseDouble(parts[1].replace("%", "")) : 100;
    if (percent > 100) {
      throw new InvalidRequestException("--expect-matched needs a share from 0% to 100%.");
    }
    return step.withExpectMatched(sides, percent);
  }

  private static Output withExpectRows(Output output, String typed) {
    String[] ends = typed.split("\\.\\.", -1);
    if (ends.length > 2 || !typed.matches("\\d+|\\d+\\.\\.\\d*|\\.\\.\\d+")) {
      throw new InvalidRequestException(
          "--expect-rows takes a range like 10..20, 1.. or ..500, not "
              + Display.quote(typed)
              + ".");
    }
    String last = ends[ends.length - 1];
    long least =
        ends[0].isEmpty() ? 0 : OptionValues.number("expect-rows", ends[0], 0, Long.MAX_VALUE);
    return output.withExpectRows(
        least,
        last.isEmpty()
            ? Long.MAX_VALUE
            : OptionValues.number("expect-rows", last, least, Long.MAX_VALUE));
  }
}
