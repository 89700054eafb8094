package io.github.avrojoin.cli;

import io.github.avrojoin.spec.Cardinality;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.RepeatedHeaders;
import io.github.avrojoin.spec.Sides;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Toggle;
import io.github.avrojoin.words.Words;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every option that shapes a request. */
final class Settings {
  static final List<Setting<Table>> READING =
      List.of(
          Setting.path(
              "schema",
              "F.avsc",
              "Text: the columns' types. Avro: the reader schema. Default: nullable strings, or the"
                  + " merge of the files' schemas.",
              (table, file) -> table.withSchema(Values.schema(file))),
          Setting.each(
              "types",
              Setting.Shape.LIST,
              "COL=TYPE,...",
              "Nullable types for some text columns, such as 'a=long,b=decimal(12,2),c=date'.",
              Settings::withType),
          Setting.one(
              "delimiter",
              "S",
              "Any string, or whitespace for runs of it; \\t and \\001 are understood. Default:"
                  + " found among , ; tab | \\001 and spaces.",
              (table, typed) -> table.withDelimiter(Values.unescaped(typed))),
          Setting.one(
              "quote",
              "C|none",
              "Default: \", or none when the delimiter is \\001.",
              Settings::withQuote),
          Setting.one(
              "escape",
              "C",
              "Makes the next character literal, as \\ does for Spark and MySQL.",
              Settings::withEscape),
          Setting.one(
              "comment", "PREFIX", "Pass over the lines that start with it.", Table::withComment),
          new Setting<>(
              "columns",
              Setting.Shape.LIST,
              "A,_,B",
              "Names for a file with no header; _ skips a column.",
              Table::withColumns),
          Setting.flag(
              "header",
              "The first row names the columns. Default: it does, unless a schema is given and the"
                  + " row does not name its fields.",
              Table::withHeader),
          Setting.flag(
              "no-header",
              "The first row is data. The columns are the schema's fields, else c1, c2, ...",
              Settings::withoutHeader),
          Setting.one(
              "skip",
              "N",
              "Lines above the header. Default: title lines are found.",
              (table, typed) -> table.withSkip((int) Values.number("skip", typed, 100_000))),
          Setting.one(
              "skip-footer",
              "N",
              "Lines below the last row, not counting blank ones.",
              (table, typed) ->
                  table.withSkipFooter((int) Values.number("skip-footer", typed, 100_000))),
          Setting.choice(
              "repeated-headers",
              RepeatedHeaders.class,
              "For copies of the header among the rows. Default: keep them, and warn.",
              Table::withRepeatedHeaders),
          new Setting<>(
              "null",
              Setting.Shape.REPEATED,
              "S",
              "The text of a null; repeatable. Default: the empty cell.",
              Table::withNulls),
          Setting.one(
              "encoding",
              "NAME",
              "Default: UTF-8, or what a byte order mark says. Never guessed.",
              (table, typed) -> table.withEncoding(Values.charset(typed))),
          Setting.one(
              "date-format",
              "P",
              "A java.time pattern for date columns, such as dd/MM/yyyy. Default: ISO 8601.",
              Table::withDateFormat),
          Setting.one(
              "timestamp-format",
              "P",
              "The same for timestamps. One with no offset is UTC.",
              Table::withTimestampFormat),
          Setting.flag(
              "decimal-comma", "Numbers are written like 1.234,5.", Table::withDecimalComma),
          Setting.one(
              "number-format",
              "P",
              "A java.text.DecimalFormat pattern for typed numbers, such as '$#,##0.00'.",
              Table::withNumberFormat),
          Setting.flag(
              "infer-types",
              "Give untyped columns the types of their values, from all rows.",
              Table::withInferTypes),
          Setting.flag(
              "plain-files",
              "Read every file of a folder that only a table's log explains, such as Hudi's.",
              Table::withPlainFiles),
          Setting.each(
              "where",
              Setting.Shape.REPEATED,
              "'COL OP VALUE'",
              "Keep only these rows: = != < <= > >=, is null, is not null. Repeatable: all must"
                  + " hold.",
              Table::withWhere));

  static final List<Setting<Table>> CONVERTING =
      List.of(
          Setting.flag(
              "all-strings",
              "Do not infer types. By default a column gets a type if every value prints back"
                  + " unchanged.",
              Table::withAllStrings));

  static final List<Setting<JoinStep>> JOINING =
      List.of(
          Setting.each(
              "on",
              Setting.Shape.LIST,
              "KEYS",
              "The keys, left=right: id, or product_id=id, or a=x,b=y, or customer.id=id.",
              (step, typed) -> step.on(Values.pair(typed).left(), Values.pair(typed).right())),
          Setting.choice(
              "type",
              JoinType.class,
              "Default: inner. left, right and full also keep those sides' unmatched rows; semi and"
                  + " anti give the left rows with and without a partner.",
              JoinStep::withType),
          Setting.one(
              "suffix",
              "S",
              "For a right column whose name is taken. Default: _right.",
              JoinStep::withSuffix),
          Setting.one(
              "indicator",
              "COL",
              "A last column that says both, left_only or right_only.",
              JoinStep::withIndicator),
          Setting.flag(
              "nulls-match",
              "Let null keys meet. By default they match nothing.",
              JoinStep::withNullsMatch),
          Setting.flag(
              "trim-keys",
              "Ignore spaces, and Excel's =\"...\", around text keys.",
              JoinStep::withTrimKeys),
          Setting.flag(
              "ignore-case", "Ignore the letter case of text keys.", JoinStep::withIgnoreCase),
          Setting.flag(
              "numeric-keys",
              "Let 007, 7 and 7.0 meet. Other text still compares as text.",
              JoinStep::withNumericKeys),
          Setting.flag(
              "normalize-keys",
              "Let keys meet that differ only in how Unicode composes them.",
              JoinStep::withNormalizeKeys),
          Setting.one(
              "as-of",
              "T[=U]",
              "Each left row takes the right row of its key with the latest time not after its"
                  + " own.",
              (step, typed) ->
                  step.withAsOf(Values.pair(typed).left(), Values.pair(typed).right())),
          Setting.one(
              "tolerance",
              "SPAN",
              "How old that row may be, such as 90s, 1h or 7d. Default: any age.",
              JoinStep::withTolerance));

  static final List<Setting<Join>> COLUMNS =
      List.of(
          Setting.each(
              "select",
              Setting.Shape.LIST,
              "A,NEW=OLD",
              "The columns to write, by output name. Default: all.",
              (join, typed) ->
                  Values.isPair(typed)
                      ? join.withSelect(Values.pair(typed).right(), Values.pair(typed).left())
                      : join.withSelect(Values.pair(typed).left())),
          new Setting<>(
              "drop", Setting.Shape.LIST, "A,B", "Columns to leave out.", Join::withDrop));

  static final List<Setting<JoinStep>> CHECKING =
      List.of(
          Setting.choice(
              "expect",
              Cardinality.class,
              "Exit 3 if a key repeats on a side that is 'one'.",
              JoinStep::withExpect),
          Setting.one(
              "expect-matched",
              "SIDE[:SHARE]",
              "left, right or both: exit 3 if a row of it has no partner, or with left:99%% if"
                  + " fewer have.",
              Settings::withExpectMatched),
          Setting.path(
              "left-unmatched",
              "PATH",
              "Keep the left rows that have no partner.",
              JoinStep::withLeftUnmatched),
          Setting.path(
              "right-unmatched",
              "PATH",
              "Keep the right rows that have no partner.",
              JoinStep::withRightUnmatched));

  static final List<Setting<JoinStep>> PLANNING =
      List.of(
          Setting.choice(
              "strategy",
              Strategy.class,
              "Default: auto. All give the same rows; broadcast holds the smaller table in memory.",
              JoinStep::withStrategy),
          Setting.choice(
              "bloom",
              Toggle.class,
              "Keep hopeless rows out of the shuffle. Default: auto.",
              JoinStep::withBloom),
          Setting.choice(
              "skew",
              Toggle.class,
              "Spread hot keys over the reducers. Default: auto.",
              JoinStep::withSkew),
          Setting.one(
              "reducers",
              "N",
              "For repartition. Default: by size.",
              (step, typed) -> step.withReducers((int) Values.number("reducers", typed, 10_000))));

  static final List<Setting<JoinStep>> STEP =
      Stream.of(JOINING, CHECKING, PLANNING).flatMap(List::stream).toList();

  static final List<Setting<Output>> WRITING =
      List.of(
          Setting.choice(
              "format",
              Format.class,
              "For stdout (default: csv) or a folder (default: avro).",
              Output::withFormat),
          Setting.path(
              "text-output",
              "PATH",
              "A second copy as text, from the same pass.",
              Output::withTextOutput),
          Setting.choice("codec", Codec.class, "For Avro. Default: snappy.", Output::withCodec),
          Setting.one(
              "record-name",
              "NAME",
              "For Avro. Default: avrojoin.Joined for a join.",
              Output::withRecordName),
          Setting.one(
              "output-delimiter",
              "S",
              "For CSV and TSV.",
              (output, typed) -> output.withDelimiter(Values.unescaped(typed))),
          Setting.one(
              "output-null",
              "S",
              "The text of a null. Default: the empty cell.",
              Output::withNullText),
          Setting.flag("no-output-header", "Write no header.", Output::withoutHeader),
          Setting.flag(
              "output-bom",
              "Start with a byte order mark, so that Excel reads UTF-8.",
              Output::withBom),
          Setting.flag(
              "output-decimal-comma", "Write typed numbers like 1234,5.", Output::withDecimalComma),
          Setting.flag(
              "spreadsheet-safe",
              "Keep cells that a spreadsheet would run as a formula as text.",
              Output::withSpreadsheetSafe),
          new Setting<>(
              "partition-by",
              Setting.Shape.LIST,
              "COLS",
              "Write k=v folders. --overwrite then replaces only those written.",
              Output::withPartitionBy),
          new Setting<>(
              "bucket-by",
              Setting.Shape.LIST,
              "KEYS",
              "Write sorted buckets, which later joins on these keys merge with no shuffle.",
              (output, keys) -> output.withBuckets(keys, 1)),
          Setting.one(
              "buckets",
              "N",
              "How many; it goes with --bucket-by.",
              (output, typed) ->
                  output.withBuckets(
                      output.bucketBy(), (int) Values.number("buckets", typed, Integer.MAX_VALUE))),
          Setting.flag(
              "overwrite",
              "Replace a file, an empty folder or a folder with _SUCCESS, once the new output is"
                  + " whole.",
              Output::withOverwrite),
          Setting.path(
              "rejects",
              "PATH",
              "Keep bad rows there and go on. By default the first stops the job.",
              Output::withRejects),
          Setting.one(
              "max-rejects",
              "N",
              "Fail after more than this many. Default: no limit.",
              (output, typed) ->
                  output.withMaxRejects(Values.number("max-rejects", typed, Long.MAX_VALUE))),
          Setting.path(
              "report",
              "PATH",
              "Write the report to a local .json or .html file.",
              Output::withReport));

  static final List<Setting<Output>> GUARDS =
      List.of(
          Setting.one(
              "expect-rows",
              "MIN..MAX",
              "Exit 3 unless the result has so many rows. Either may be left out.",
              Settings::withExpectRows),
          Setting.flag("strict", "Exit 3 if there is a warning.", Output::withStrict));

  static final List<Setting<Output>> OUTPUT =
      Stream.of(WRITING, GUARDS).flatMap(List::stream).toList();

  private Settings() {}

  /** The output at a path, or on stdout, with the options that {@code given} has values for. */
  static Output output(
      Optional<String> path,
      OutputStream stdout,
      Function<Setting<Output>, Optional<List<String>>> given) {
    if (WRITING.stream()
            .filter(
                setting -> setting.name().startsWith("bucket") && given.apply(setting).isPresent())
            .count()
        == 1) {
      throw new InvalidRequestException("--bucket-by KEYS and --buckets N go together.");
    }
    return Setting.apply(
        path.filter(typed -> !typed.equals("-"))
            .map(typed -> Output.to(typed).withStream(stdout))
            .orElseGet(() -> Output.to(stdout)),
        OUTPUT,
        given);
  }

  private static Table withType(Table table, String typed) {
    if (!Values.isPair(typed)) {
      throw new InvalidRequestException(
          "--types needs COLUMN=TYPE, not " + Words.quote(typed) + ".");
    }
    return table.withType(Values.pair(typed).left(), Values.pair(typed).right());
  }

  private static Table withQuote(Table table, String typed) {
    if (typed.length() != 1 && !typed.equalsIgnoreCase("none")) {
      throw new InvalidRequestException(
          "--quote is one character or none, not " + Words.quote(typed) + ".");
    }
    return typed.length() == 1 ? table.withQuote(typed.charAt(0)) : table.withoutQuote();
  }

  private static Table withoutHeader(Table table) {
    if (table.header().isPresent()) {
      throw new InvalidRequestException("--header and --no-header contradict each other.");
    }
    return table.withoutHeader();
  }

  private static Table withEscape(Table table, String typed) {
    if (typed.length() != 1) {
      throw new InvalidRequestException(
          "--escape is one character, not " + Words.quote(typed) + ".");
    }
    return table.withEscape(typed.charAt(0));
  }

  private static JoinStep withExpectMatched(JoinStep step, String typed) {
    String[] parts = typed.split(":", 2);
    Sides sides = Values.constant("expect-matched", Sides.class, parts[0]);
    if (parts.length > 1 && !parts[1].matches("\\d{1,3}(\\.\\d{1,12})?%")) {
      throw new InvalidRequestException(
          "--expect-matched takes a share like left:99.5%, not " + Words.quote(typed) + ".");
    }
    return step.withExpectMatched(
        sides, parts.length > 1 ? Double.parseDouble(parts[1].replace("%", "")) : 100);
  }

  private static Output withExpectRows(Output output, String typed) {
    String[] ends = typed.split("\\.\\.", -1);
    if (ends.length > 2 || !typed.matches("\\d+|\\d+\\.\\.\\d*|\\.\\.\\d+")) {
      throw new InvalidRequestException(
          "--expect-rows takes a range like 10..20, 1.. or ..500, not " + Words.quote(typed) + ".");
    }
    String most = ends[ends.length - 1];
    return output.withExpectRows(
        ends[0].isEmpty() ? 0 : Values.number("expect-rows", ends[0], Long.MAX_VALUE),
        most.isEmpty() ? Long.MAX_VALUE : Values.number("expect-rows", most, Long.MAX_VALUE));
  }
}
