package io.github.avrojoin.engine;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.format.Bucket;
import io.github.avrojoin.format.StoredForm;
import io.github.avrojoin.format.TextStyle;
import io.github.avrojoin.format.WriteSpec;
import io.github.avrojoin.fs.FileSystems;
import io.github.avrojoin.key.KeyDomain;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.JoinSpec;
import io.github.avrojoin.output.Channel;
import io.github.avrojoin.plan.Binder;
import io.github.avrojoin.plan.Stage;
import io.github.avrojoin.problem.Feedback;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.publish.Target;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.table.LoggedTables;
import io.github.avrojoin.table.OpenTable;
import io.github.avrojoin.task.RejectPolicy;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** Everything that a run writes, checked against its options and inputs before any job starts. */
final class Outputs {
  private static final Pattern RECORD_NAME = Pattern.compile("([A-Za-z_]\\w*\\.)*[A-Za-z_]\\w*");

  final Output options;

  /** By channel. The result comes last, so that it is published last. */
  final Map<String, Destination> destinations = new LinkedHashMap<>();

  final Optional<Target> report;

  final Optional<InPlace> inPlace;

  Outputs(Output options, List<JoinStep> steps, Optional<InPlace> inPlace, Configuration conf) {
    this.options = options;
    this.inPlace = inPlace;
    options
        .rejects()
        .ifPresent(
            path ->
                destinations.put(
                    Channel.REJECTS,
                    Destination.of(Message.of("--rejects"), path, Format.AVRO, conf)));
    for (int step = 0; step < steps.size(); step++) {
      for (Side side : Side.values()) {
        String channel = Channel.unmatched(step, side);
        side.pick(steps.get(step).leftUnmatched(), steps.get(step).rightUnmatched())
            .ifPresent(
                path ->
                    destinations.put(
                        channel,
                        Destination.of(
                            Message.option(Display.of(side) + "-unmatched"),
                            path,
                            Format.AVRO,
                            conf)));
      }
    }
    options
        .textOutput()
        .ifPresent(
            path ->
                destinations.put(
                    Channel.TEXT,
                    Destination.of(Message.of("--text-output"), path, Format.CSV, conf)));
    destinations.put(
        Channel.RESULT,
        options
            .path()
            .filter(path -> !path.equals("-"))
            .map(
                path ->
                    Destination.of(
                        Message.of("-o"), path, options.format().orElse(Format.AVRO), conf))
            .or(() -> inPlace.map(InPlace::destination))
            .orElse(
                new Destination(
                    null, Destination.formatOf(options.format().orElse(Format.CSV)), false)));
    report =
        options
            .report()
            .map(
                path ->
                    new Target(
                        Message.of("--report"),
                        path,
                        FileSystems.fromLocal(Paths.get(path)),
                        false));
    checkOptions();
    List<Target> targets = targets();
    targets.forEach(target -> requireOutsideLakeTables(target, conf));
    for (int i = 0; i < targets.size(); i++) {
      for (Target earlier : targets.subList(0, i)) {
        refuseIf(
            earlier.overlaps(targets.get(i).path()),
            Message.of(
                "{} {} and {} {} overlap. Give each its own path.",
                earlier.option(),
                earlier.typed(),
                targets.get(i).option(),
                targets.get(i).typed()));
      }
    }
  }

  static void requireOutsideLakeTables(Target target, Configuration conf) {
    Optional<String> table = LoggedTables.around(target.path(), conf);
    refuseIf(
        table.isPresent(),
        Message.of(
            "{} {} would write into {}, past its log. Write somewhere else.",
            target.option(),
            target.typed(),
            table.orElse("")));
  }

  private void checkOptions() {
    Destination result = result();
    Destination text = destinations.get(Channel.TEXT);
    boolean anyCodec =
        destinations.values().stream()
            .anyMatch(destination -> destination.format().hasSchemaAndCodec());
    boolean anyDelimited = destinations.values().stream().anyMatch(Destination::isDelimited);
    boolean styled =
        options.delimiter().isPresent()
            || options.nullText().isPresent()
            || !options.header()
            || options.bom()
            || options.decimalComma()
            || options.spreadsheetSafe();
    String delimiter = options.delimiter().orElse(",");
    String nullText = options.nullText().orElse("");
    long streamed =
        destinations.values().stream().filter(destination -> destination.target() == null).count();
    refuseIf(
        streamed > 1,
        Message.of("Only one output can go to stdout. Give the result a path with -o."));
    refuseIf(streamed > 0 && options.stream().isEmpty(), "The path - needs a stream to write to.");
    refuseIf(
        options
            .format()
            .map(Destination::formatOf)
            .filter(format -> !format.equals(result.format()))
            .isPresent(),
        Message.of(
            "--format {} disagrees with the name {}. Change one, or leave out --format.",
            options.format().map(Display::of).orElse(""),
            options.path().orElse("")));
    refuseIf(
        text != null && !text.format().isText(),
        Message.of("--text-output must be text: .csv, .tsv, .jsonl or a folder."));
    refuseIf(
        options.codec().isPresent() && !anyCodec,
        Message.of(
            "--codec is for Avro and Parquet, but no output is either. To compress text, end its"
                + " name in .gz."));
    refuseIf(
        options.recordName().isPresent() && !result.format().hasSchemaAndCodec(),
        Message.of("--record-name is for Avro, but the result is {}.", result.format().name()));
    refuseIf(
        options
            .recordName()
            .filter(
                name ->
                    !RECORD_NAME.matcher(name).matches()
                        || name.matches(
                            "(.*\\.)?(null|boolean|int|long|float|double|bytes|string)"))
            .isPresent(),
        Message.of("--record-name must be a legal Avro name, such as Sale."));
    refuseIf(
        styled && !anyDelimited,
        Message.of(
            "--output-delimiter, --output-null, --no-output-header, --output-bom,"
                + " --output-decimal-comma and --spreadsheet-safe are for CSV and TSV, but no"
                + " output is either."));
    refuseIf(
        delimiter.isEmpty()
            || (delimiter + nullText).matches("(?s).*[\"\\r\\n].*")
            || nullText.contains(delimiterOf(result)),
        Message.of(
            "--output-delimiter and --output-null cannot hold a quote or a line break, the"
                + " delimiter cannot be empty, and the null cannot hold it."));
    refuseIf(
        options.lines().isPresent() && text == null && !result.format().isText(),
        "A line function needs a text output.");
    refuseIf(
        options.maxRejects().isPresent() && options.rejects().isEmpty(),
        Message.of("--max-rejects needs --rejects PATH, where the bad rows are kept."));
    refuseIf(
        !options.partitionBy().isEmpty() && !result.isFolder(),
        Message.of("--partition-by writes folders, so it needs -o FOLDER/."));
    if (options.buckets().isPresent()) {
      refuseIf(
          !result.isFolder() || !result.format().storesBuckets() || options.bucketBy().isEmpty(),
          Message.of("--bucket-by needs columns, and -o FOLDER/ in Avro."));
      refuseIf(
          !options.partitionBy().isEmpty(),
          Message.of(
              "--bucket-by and --partition-by do not go together. For buckets in each partition,"
                  + " write to -o TABLE/k=v."));
      refuseIf(
          options.buckets().get() > Bucket.MOST,
          Message.of("--buckets has a limit of {}.", Display.number(Bucket.MOST)));
    }
    refuseIf(
        report.filter(target -> !target.typed().matches("(?is).*\\.(json|html)")).isPresent(),
        Message.of("--report must end in .json or .html."));
  }

  private static void refuseIf(boolean wrong, String text) {
    refuseIf(wrong, Message.plain(text));
  }

  private static void refuseIf(boolean wrong, Message message) {
    if (wrong) {
      throw Problem.invalid(message);
    }
  }

  Destination result() {
    return requireNonNull(destinations.get(Channel.RESULT));
  }

  List<Target> targets() {
    return Stream.concat(
            report.stream(),
            destinations.values().stream().map(Destination::target).filter(Objects::nonNull))
        .toList();
  }

  RejectPolicy rejectPolicy() {
    return new RejectPolicy(
        options.rejects().isPresent(), options.maxRejects().orElse(Long.MAX_VALUE));
  }

  void requireApartFrom(List<OpenTable> tables) {
    for (Target target : targets()) {
      boolean isBase = inPlace.filter(base -> base.target().equals(target)).isPresent();
      for (OpenTable table : tables.subList(isBase ? 1 : 0, tables.size())) {
        table.places().forEach(input -> target.requireApartFrom(FileSystems.shown(input), input));
      }
      options
          .protectedFiles()
          .forEach(file -> target.requireApartFrom(file, FileSystems.fromLocal(Paths.get(file))));
    }
  }

  /** Whether a type that prints back unchanged would make a difference to the result. */
  boolean showsTypes() {
    return options.decimalComma()
        || Stream.of(Channel.RESULT, Channel.TEXT)
            .map(destinations::get)
            .anyMatch(destination -> destination != null && !destination.isDelimited());
  }

  /** Tells of what will not come out as the user may expect. */
  void warn(Map<String, Channel> channels, Feedback feedback) {
    List<Column> columns = Column.of(requireNonNull(channels.get(Channel.RESULT)).rows());
    if (options.decimalComma()
        && columns.stream()
            .noneMatch(column -> Kind.of(Types.valueType(column.type())).isNumber())) {
      feedback.notice(
          Message.of(
              "--output-decimal-comma changes no value here, since no column is typed as a number."
                  + " See --types and --infer-types."));
    }
    Map<String, String> byLowerCase = new HashMap<>();
    for (Column column : result().format().hasSchemaAndCodec() ? columns : List.<Column>of()) {
      String twin =
          byLowerCase.putIfAbsent(column.field().name().toLowerCase(Locale.ROOT), column.name());
      if (twin != null) {
        feedback.warning(
            Message.of(
                "The result's columns {} and {} differ only in case, so Spark and Hive will refuse"
                    + " the file. Rename one with --select new=old or --columns, or leave one out.",
                Display.quote(twin),
                Display.quote(column.name())));
        return;
      }
    }
  }

  /** The stages that write a result, and whatever its joins set aside. */
  Stage.Write writing(Stage result) {
    refuseIf(
        options.buckets().isPresent()
            && result.joins().stream().anyMatch(join -> join.options().keyOrder()),
        "Key order and buckets do not go together.");
    refuseIf(
        options.buckets().isPresent()
            && result.all().stream()
                .anyMatch(
                    stage ->
                        stage instanceof Stage.Sort sort
                            && !sort.order().columns().isEmpty()
                            && sort.order().limit() == Long.MAX_VALUE),
        Message.of(
            "--sort-by and --bucket-by do not go together: buckets are sorted by their keys."));
    Map<String, Channel> channels =
        channels(result.schema(), result.joins().stream().map(Stage.Join::spec).toList());
    List<Integer> key = bucketFields(result.schema());
    return new Stage.Write(
        options
            .buckets()
            .<Stage>map(count -> new Stage.Bucketing(result, key, count))
            .orElse(result),
        channels);
  }

  /** The result's record under its final name. */
  private Schema named(Schema result) {
    return options.recordName().map(name -> Records.of(name, Column.of(result))).orElse(result);
  }

  /** The positions of the columns to bucket by. */
  private List<Integer> bucketFields(Schema result) {
    List<Integer> fields = fields(options.bucketBy(), result, "bucket-by");
    fields.stream()
        .map(result.getFields()::get)
        .forEach(
            field ->
                refuseIf(
                    KeyDomain.of(field.schema()).isEmpty(),
                    Message.of(
                        "--bucket-by cannot use {}, which is {}.",
                        Display.quote(field.name()),
                        Types.describe(field.schema()))));
    return fields;
  }

  private static List<Integer> fields(List<String> typed, Schema result, String option) {
    try {
      List<Integer> fields =
          typed.stream()
              .map(name -> Names.require(name, Column.names(Column.of(result)), "The result"))
              .toList();
      refuseIf(
          new HashSet<>(fields).size() < fields.size(),
          Message.of("{} names a column twice.", Message.option(option)));
      return fields;
    } catch (Problem e) {
      throw e.within(option);
    }
  }

  /** How each channel is written, given the result's record and the joins that lead to it. */
  private Map<String, Channel> channels(Schema unnamed, List<JoinSpec> joins) {
    Schema result = named(unnamed);
    Map<String, Schema> schemas =
        new HashMap<>(
            Map.of(Channel.RESULT, result, Channel.TEXT, result, Channel.REJECTS, Channel.REJECT));
    joins.forEach(
        spec ->
            Stream.of(Side.values())
                .forEach(
                    side ->
                        schemas.put(
                            Channel.unmatched(spec.step(), side), spec.side(side).payload())));
    options.lines().ifPresent(lines -> Binder.requireReadable(result, lines.type(), "the result"));
    Map<String, Channel> channels = new HashMap<>();
    destinations.forEach(
        (name, destination) ->
            channels.put(
                name, Channel.of(format(name, destination, requireNonNull(schemas.get(name))))));
    List<Integer> partitionBy = fields(options.partitionBy(), result, "partition-by");
    if (!partitionBy.isEmpty()) {
      List<Integer> stored =
          IntStream.range(0, result.getFields().size())
              .boxed()
              .filter(field -> !partitionBy.contains(field))
              .toList();
      refuseIf(stored.isEmpty(), Message.of("--partition-by leaves no column for the files."));
      refuseIf(
          partitionBy.stream()
              .anyMatch(
                  field ->
                      Kind.of(Types.valueType(result.getFields().get(field).schema())).isNested()),
          Message.of("--partition-by cannot use a nested column."));
      refuseIf(
          options.lines().isPresent() && result().format().isText(),
          "A line function needs whole rows, so it does not go with partitions.");
      channels.put(
          Channel.RESULT,
          new Channel(
              format(Channel.RESULT, result(), Records.project(result, stored)),
              result,
              partitionBy));
    }
    channels.values().forEach(channel -> channel.format().format().check(channel.format()));
    return channels;
  }

  private WriteSpec format(String channel, Destination destination, Schema schema) {
    if (inPlace.isPresent() && channel.equals(Channel.RESULT)) {
      StoredForm form = inPlace.get().form();
      return new WriteSpec(
          schema, destination.format(), form.codec(), form.style(), form.gzip(), null);
    }
    TextStyle style =
        new TextStyle(
            delimiterOf(destination),
            options.nullText().orElse(""),
            options.header(),
            options.bom(),
            options.spreadsheetSafe(),
            options.decimalComma());
    boolean ownLines =
        destination.format().isText()
            && (channel.equals(Channel.RESULT) || channel.equals(Channel.TEXT));
    return new WriteSpec(
        schema,
        destination.format(),
        options.codec().orElse(Codec.SNAPPY),
        style,
        destination.gzip(),
        ownLines ? options.lines().orElse(null) : null);
  }

  private String delimiterOf(Destination destination) {
    return options.delimiter().or(destination.format()::delimiter).orElse(",");
  }
}
