package io.github.avrojoin.command;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.mapreduce.task.RejectPolicy;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.publish.Target;
import io.github.avrojoin.storage.table.LoggedTables;
import io.github.avrojoin.storage.table.OpenTable;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Everything that a run writes, checked against its options and inputs before any job starts. */
final class Outputs {
  final Output options;

  /** By channel. The result comes last, so that it is published last. */
  final Map<String, Destination> destinations = new LinkedHashMap<>();

  final Optional<Target> report;

  final Optional<InPlace> inPlace;

  final Optional<LakeOutput> lake;

  Outputs(
      Output options,
      List<JoinStep> steps,
      Optional<InPlace> inPlace,
      Optional<LakeOutput> lake,
      Configuration conf) {
    this.lake = lake;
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
        lake.map(LakeOutput::destination)
            .or(
                () ->
                    options
                        .path()
                        .filter(path -> !path.equals("-"))
                        .map(
                            path ->
                                Destination.of(
                                    Message.of("-o"),
                                    path,
                                    options.format().orElse(Format.AVRO),
                                    conf)))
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
    OutputRules.check(this);
    List<Target> targets = targets();
    targets.forEach(target -> requireOutsideLakeTables(target, conf));
    for (int i = 0; i < targets.size(); i++) {
      for (Target earlier : targets.subList(0, i)) {
        OutputRules.refuseIf(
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
    OutputRules.refuseIf(
        table.isPresent(),
        Message.of(
            "{} {} would write into {}, past its log. Write somewhere else.",
            target.option(),
            target.typed(),
            table.orElse("")));
  }

  Destination result() {
    return requireNonNull(destinations.get(Channel.RESULT));
  }

  /** Whether the result is published by a commit to a table's log, and not by a rename. */
  boolean commits() {
    return lake.filter(table -> !table.isStaged()).isPresent();
  }

  /** Whether the result is read into the types of a table that is there. */
  boolean fitsATable() {
    return lake.filter(LakeOutput::exists).isPresent();
  }

  /** The paths that renames will publish. */
  List<Target> targets() {
    return Stream.concat(
            report.stream(),
            destinations.entrySet().stream()
                .filter(entry -> !(commits() && entry.getKey().equals(Channel.RESULT)))
                .map(entry -> entry.getValue().target())
                .filter(Objects::nonNull))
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
        || (fitsATable() ? Stream.of(Channel.TEXT) : Stream.of(Channel.RESULT, Channel.TEXT))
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

  String delimiterOf(Destination destination) {
    return options.delimiter().or(destination.format()::delimiter).orElse(",");
  }
}
