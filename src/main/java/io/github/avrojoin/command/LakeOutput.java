package io.github.avrojoin.command;

import static io.github.avrojoin.command.OutputRules.refuseIf;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.mapreduce.job.JobResult;
import io.github.avrojoin.mapreduce.strategy.UntouchedFiles;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.planner.bind.TableFit;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Formats;
import io.github.avrojoin.storage.format.TableFileFormat;
import io.github.avrojoin.storage.format.TextStyle;
import io.github.avrojoin.storage.format.WriteSpec;
import io.github.avrojoin.storage.lake.LakeAddress;
import io.github.avrojoin.storage.lake.LakeFormat;
import io.github.avrojoin.storage.lake.LakeTarget;
import io.github.avrojoin.storage.lake.NewFile;
import io.github.avrojoin.storage.lake.NextVersion;
import io.github.avrojoin.storage.lake.WriteMode;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.publish.FileMoves;
import io.github.avrojoin.storage.publish.PartCombiner;
import io.github.avrojoin.storage.publish.Target;
import io.github.avrojoin.storage.table.LoggedTables;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.PartitionFolders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.Path;

/** The Delta or Iceberg table of which a run's result becomes a version. */
final class LakeOutput {
  private final LakeAddress address;
  private final WriteMode mode;
  private final LakeTarget table;
  private final boolean filesMayStay;
  private final Session session;
  private final Destination destination;

  /**
   * A result is planned again once its types are known, so each plan is kept by its files' marker.
   */
  private final Map<UUID, Plan> plans = new HashMap<>();

  /** {@code onlyApplies} if nothing but the changes of an upsert can make the version differ. */
  private record Plan(NextVersion version, boolean onlyApplies, List<DataFile> mayStay) {}

  private LakeOutput(
      LakeAddress address, WriteMode mode, boolean filesMayStay, Output options, Session session) {
    this.address = address;
    this.mode = mode;
    this.filesMayStay = filesMayStay;
    this.session = session;
    refuseIf(
        options
            .format()
            .filter(format -> !lakeFormat(format).equals(Optional.of(address.format())))
            .isPresent(),
        Message.of(
            "--format {} disagrees with {}, {}. Leave out --format.",
            options.format().map(Display::of).orElse(""),
            name(),
            address.format().noun()));
    refuseIf(
        options.recordName().isPresent(),
        Message.of("--record-name is for Avro, but the result is {}.", address.format().noun()));
    table = session.lakes.target(address, mode);
    List<String> own = table.partitionedBy();
    refuseIf(
        mode != WriteMode.CREATE
            && !options.partitionBy().isEmpty()
            && !options.partitionBy().stream()
                .map(Names::loose)
                .toList()
                .equals(own.stream().map(Names::loose).toList()),
        Message.of(
            "--partition-by disagrees with {}, which {}. Leave it out: a table keeps its"
                + " partitions.",
            name(),
            own.isEmpty() ? "has no partitions" : "is partitioned by " + Display.list(own)));
    // Jobs write beside this path. Within a table that is there, its files are then one rename
    // away.
    Path path =
        isStaged()
            ? table.folder().orElseThrow()
            : FileSystems.child(
                table.folder().orElseGet(() -> FileSystems.fromLocal(session.staging.local())),
                "data");
    destination =
        new Destination(
            new Target(
                Message.of(options.isInPlace() ? "--in-place" : "-o"), address.typed(), path, true),
            Formats.ofTableFiles(),
            false);
  }

  static Optional<LakeFormat> lakeFormat(Format format) {
    return format == Format.DELTA
        ? Optional.of(LakeFormat.DELTA)
        : format == Format.ICEBERG ? Optional.of(LakeFormat.ICEBERG) : Optional.empty();
  }

  /** The table that an output's path names or asks for, if any. */
  static Optional<LakeOutput> of(Output options, Session session) throws IOException {
    String typed = options.path().filter(path -> !path.equals("-")).orElse("");
    Optional<LakeFormat> asked = options.format().flatMap(LakeOutput::lakeFormat);
    Optional<LakeAddress> found =
        typed.isEmpty() ? Optional.empty() : lakeAt(typed, options.catalog(), session);
    if (found.isEmpty() && asked.isEmpty()) {
      refuseIf(
          options.append(),
          Message.of(
              "--append adds to a Delta or Iceberg table, and {}. With --format delta or --format"
                  + " iceberg it makes the table if there is none.",
              typed.isEmpty()
                  ? Message.of("needs -o TABLE")
                  : Display.visible(typed) + " is none"));
      return Optional.empty();
    }
    refuseIf(
        options.append() && options.overwrite(),
        Message.of(
            "--append and --overwrite contradict each other. Give a report or another output of an"
                + " append a new path."));
    if (found.isEmpty()) {
      String format = Display.of(options.format().orElseThrow());
      refuseIf(
          typed.isEmpty(),
          Message.of("--format {} writes a table, so it needs -o FOLDER.", format));
      refuseIf(
          Formats.writable().stream()
              .anyMatch(other -> typed.toLowerCase(Locale.ROOT).endsWith("." + other.name())),
          Message.of(
              "--format {} disagrees with the name {}. Change one, or leave out --format.",
              format,
              typed));
      Path path = FileSystems.real(FileSystems.resolve(typed, session.conf));
      refuseIf(
          options.append() && FileSystems.status(path, session.conf).isPresent(),
          Message.of(
              "--append adds to a Delta or Iceberg table, and {} is something else.",
              Display.visible(typed)));
      return Optional.of(
          new LakeOutput(
              new LakeAddress(asked.orElseThrow(), typed, path, null),
              WriteMode.CREATE,
              false,
              options,
              session));
    }
    LakeAddress address = found.get();
    if (address.path() == null && !session.lakes.isListed(address)) {
      refuseIf(
          options.append() && asked.isEmpty(),
          Message.of(
              "--append adds to a table, and the catalog has no {}. With --format iceberg it makes"
                  + " the table if there is none.",
              Display.visible(typed)));
      return Optional.of(new LakeOutput(address, WriteMode.CREATE, false, options, session));
    }
    refuseIf(
        !options.append() && !options.overwrite(),
        Message.of(
            "{} already exists, as {}. Add --append to add rows to it, or --overwrite to replace"
                + " them all.",
            Display.visible(typed),
            address.format().noun()));
    return Optional.of(
        new LakeOutput(
            address,
            options.append() ? WriteMode.APPEND : WriteMode.OVERWRITE,
            false,
            options,
            session));
  }

  /**
   * The base of an upsert in place, if it is such a table. {@code filesMayStay} unless every row
   * must be written again.
   */
  static Optional<LakeOutput> revising(
      Table base, boolean filesMayStay, Output options, Session session) {
    refuseIf(options.append(), Message.of("--append and --in-place do not go together."));
    Optional<LakeAddress> address = addressOf(base, session);
    if (address.isEmpty()) {
      return Optional.empty();
    }
    String typed = address.get().typed();
    InPlace.refuseIf(
        !base.where().isEmpty() || !base.filter().isEmpty() || base.distinct(),
        typed,
        "a filter or distinct would lose some of its rows");
    InPlace.refuseIf(
        base.snapshot().isPresent(), typed, "a snapshot would lose what it has gained since");
    InPlace.refuseIf(
        base.schema().isPresent() || base.prefix().isPresent(),
        typed,
        "a schema or a prefix would lose some of its columns");
    return Optional.of(
        new LakeOutput(address.get(), WriteMode.REVISE, filesMayStay, options, session));
  }

  /**
   * This is the first look at a file system. One that refuses it makes a wrong call, as it does for
   * an input.
   */
  private static Optional<LakeAddress> lakeAt(
      String typed, Optional<String> catalog, Session session) {
    try {
      return LoggedTables.lakeAt(typed, catalog, session.conf);
    } catch (IOException e) {
      throw Problem.invalid(
              "Cannot reach " + Display.visible(typed) + ": " + FileSystems.reason(e) + ".")
          .because(e);
    }
  }

  private static Optional<LakeAddress> addressOf(Table table, Session session) {
    return table.paths().size() == 1 && !table.plainFiles()
        ? lakeAt(table.paths().get(0), table.catalog(), session)
        : Optional.empty();
  }

  /** Refuses to add the result of an upsert to its own base, which has most of those rows. */
  static void requireApartFrom(Table base, Output options, Session session) {
    Optional<String> path =
        options.path().filter(typed -> !typed.equals("-") && !options.overwrite());
    Optional<LakeAddress> target =
        path.isEmpty() ? Optional.empty() : lakeAt(path.get(), options.catalog(), session);
    refuseIf(
        target.isPresent()
            && addressOf(base, session)
                .map(LakeAddress::identity)
                .equals(target.map(LakeAddress::identity)),
        Message.of(
            "-o {} is the base, and the result has all its rows. Give --in-place instead.",
            Display.visible(path.orElse(""))));
  }

  private String name() {
    return Display.visible(address.typed());
  }

  Destination destination() {
    return destination;
  }

  /** Whether the table has its columns and their types already. */
  boolean exists() {
    return mode != WriteMode.CREATE;
  }

  /**
   * Whether it is a new folder, which appears whole as any other output does. Else a commit
   * publishes it.
   */
  boolean isStaged() {
    return mode == WriteMode.CREATE && address.path() != null;
  }

  /** The files of the first of these tables that stay unless they hold a changed key. */
  List<DataFile> mayStay(List<OpenTable> inputs) {
    return filesMayStay ? inputs.get(0).source().files() : List.of();
  }

  /**
   * How a result is written. {@code partitionBy} are the exact names of columns, for a new table.
   */
  Channel channel(Schema result, List<String> partitionBy, Codec codec, List<OpenTable> inputs) {
    List<Column> added =
        mode == WriteMode.CREATE || mode == WriteMode.REVISE
            ? TableFit.extra(result, table.columns())
            : List.of();
    NextVersion version = session.lakes.plan(address, table, added, partitionBy);
    List<RowTransform> arrangement =
        new ArrayList<>(List.of(TableFit.bind(result, inputs, version.rows(), name())));
    arrangement.addAll(version.partitioning());
    List<Integer> stored =
        IntStream.range(0, version.stored().size())
            .boxed()
            .filter(field -> !version.partitionBy().contains(field))
            .toList();
    TableFileFormat format = Formats.ofTableFiles();
    WriteSpec files =
        format.storing(
            stored.stream().map(version.stored()::get).toList(),
            new WriteSpec(
                Records.project(version.rows(), stored),
                format,
                codec,
                TextStyle.PLAIN,
                false,
                null));
    plans.put(
        files.sync(),
        new Plan(
            version,
            mode == WriteMode.REVISE && added.isEmpty() && inputs.get(0).request().add().isEmpty(),
            mayStay(inputs)));
    return new Channel(files, result, arrangement, version.partitionBy(), true);
  }

  /**
   * Commits what the jobs wrote.
   *
   * @param sameRows whether it is an upsert that changed no row
   * @param staged where a new folder is put together
   */
  void commit(JobResult result, Channel channel, boolean sameRows, Optional<Path> staged)
      throws IOException {
    Plan plan = Objects.requireNonNull(plans.get(channel.format().sync()));
    if (sameRows && plan.onlyApplies()) {
      session.remarks.notice("No row changes, so " + name() + " gets no new version.");
      return;
    }
    List<PartCombiner.Part> parts = result.parts(Channel.RESULT);
    List<NewFile> files =
        parts.isEmpty()
            ? List.of()
            : InParallel.map(
                parts,
                InParallel.threadsFor(parts.get(0).file().path()),
                part -> {
                  String folders =
                      part.relative().substring(0, part.relative().lastIndexOf('/') + 1);
                  return new NewFile(
                      part.file().length(),
                      place -> FileMoves.moveFile(part.file(), place, session.conf),
                      folders,
                      Stream.of(folders.split("/", -1))
                          .filter(PartitionFolders::isPartition)
                          .map(PartitionFolders::value)
                          .toList(),
                      Formats.ofTableFiles()
                          .metrics(part.file(), channel.format().schema(), session.conf),
                      session.conf);
                });
    Set<Path> kept =
        plan.mayStay().stream()
            .filter(file -> UntouchedFiles.stays(file, result))
            .map(DataFile::path)
            .collect(Collectors.toSet());
    session.lakes.commit(address, plan.version(), files, kept, staged);
  }
}
