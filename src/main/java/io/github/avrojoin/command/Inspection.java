package io.github.avrojoin.command;

import io.github.avrojoin.command.discover.ColumnProfile;
import io.github.avrojoin.command.discover.ProfileLogic;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.TextTable;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.task.RejectPolicy;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.bind.Binder;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.database.DatabaseTable;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.ScanReader;
import io.github.avrojoin.storage.table.SourceTable;
import io.github.avrojoin.storage.table.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;

/** Shows what was found in a table and why, so that a user can check a guess. */
final class Inspection {
  private static final int ROWS = 10;
  private static final int MOST_ROWS_READ = 100_000;
  private static final int WIDEST_CELL = 32;

  private final SourceTable table;
  private final Configuration conf;

  private final StringBuilder text = new StringBuilder();
  private final List<String> faults = new ArrayList<>();

  private Inspection(SourceTable table, Session session) {
    this.table = table;
    conf = session.conf;
  }

  /**
   * Opens tables for a command that only looks at them.
   *
   * @param limit the most rows to fetch of a database's table, or 0 for all
   */
  static List<OpenTable> open(
      List<Command.Input> inputs, int limit, boolean parsesTimes, Session session)
      throws IOException {
    List<OpenTable> tables = new ArrayList<>();
    for (Command.Input input : inputs) {
      Table request = input.request();
      if (request.distinct()
          || !request.unnest().isEmpty()
          || request.prefix().isPresent()
          || Binder.readsUntypedValues(Join.from(request))) {
        throw Problem.invalid("This looks at a table as it is read, so it takes no shaping.");
      }
      OpenTable table = CheckedPlan.open(input, Map.of(), session);
      DatabaseTable.of(table.source().format())
          .ifPresent(database -> database.want(column -> true));
      tables.add(table);
    }
    boolean fetched = session.databases.fetch(limit);
    for (int i = 0; i < tables.size(); i++) {
      Command.Input input = inputs.get(i);
      OpenTable table = fetched ? CheckedPlan.open(input, Map.of(), session) : tables.get(i);
      Map<String, String> types = TypeInference.bySample(input.request(), table.source(), session);
      tables.set(i, types.isEmpty() ? table : CheckedPlan.open(input, types, session));
    }
    OptionUse.check(tables, parsesTimes, session.remarks);
    return tables;
  }

  static String of(Table request, boolean profile, Session session) throws IOException {
    OpenTable table =
        open(
                List.of(new Command.Input(request, "", List.of())),
                profile ? 0 : MOST_ROWS_READ,
                profile,
                session)
            .get(0);
    Inspection inspection = new Inspection(Stage.reading(table).asTable().orElseThrow(), session);
    try {
      inspection.write();
      if (profile) {
        inspection.profile(session);
      }
    } catch (RowFault fault) {
      throw fault.asBadData();
    }
    return inspection.text.toString();
  }

  private static List<List<String>> factsOf(DatabaseTable database) {
    return List.of(
        List.of(
            "size",
            (database.rows() == MOST_ROWS_READ ? "at least " : "")
                + Display.count(database.rows(), "row")),
        List.of("database", database.format().displayName()));
  }

  private List<List<String>> factsOfFiles() throws IOException {
    AtomicLong sampled = new AtomicLong();
    Sampler.Coverage coverage =
        Sampler.sample(table, Sampler.PLACES, conf, rows -> sampled.addAndGet(rows.size()));
    List<List<String>> facts = new ArrayList<>();
    facts.add(
        List.of(
            "size",
            Display.size(table.bytes())
                + " in "
                + Display.count(table.files().size(), "file")
                + "; "
                + (coverage.whole() ? "" : "about ")
                + Display.count(Math.round(sampled.get() * coverage.scale()), "row")));
    if (!table.files().isEmpty()) {
      if (table.files().size() > 1) {
        facts.add(List.of("first file", Display.visible(table.files().get(0).name())));
      }
      table
          .files()
          .get(0)
          .layout()
          .facts()
          .forEach((label, fact) -> facts.add(List.of(label, Display.visible(fact))));
    }
    return facts;
  }

  private void write() throws IOException {
    Optional<DatabaseTable> database = DatabaseTable.of(table.format());
    section(
        Display.visible(table.name()),
        database.isPresent() ? factsOf(database.get()) : factsOfFiles());
    section(
        Display.count(table.columns().size(), "column"),
        table.columns().stream()
            .map(
                column ->
                    List.of(
                        Display.visible(column.name()),
                        table.scan().untyped().contains(column.name())
                            ? "text (untyped)"
                            : Types.describe(column.type()),
                        column.type().isNullable() ? "nullable" : ""))
            .toList());
    section("first rows", firstRows());
    if (!faults.isEmpty()) {
      section("bad rows among them", faults.stream().map(List::of).toList());
    }
  }

  private void profile(Session session) throws IOException {
    JobRunner jobs = session.runner(Optional.empty(), new RejectPolicy(true, Long.MAX_VALUE));
    SourceTable reachable = session.reachable(table, jobs);
    TableScan scan = table.scan();
    TaskStats stats =
        jobs.run(
                new JobRequest(
                        "profile " + table.name(),
                        new ProfileLogic(scan.output(), scan.untyped(), scan.valueFormat()))
                    .reading(InputId.ONLY, reachable))
            .stats();
    Map<String, String> likely =
        TypeInference.byValue(Table.at(table.name()).withInferTypes(), table, session, jobs);
    List<List<String>> rows =
        new ArrayList<>(
            List.of(List.of("column", "nulls", "distinct", "least", "greatest", "likely type")));
    for (Column column : table.columns()) {
      ColumnProfile profile = stats.find(new ProfileLogic.Of(column.field().pos())).orElseThrow();
      rows.add(
          List.of(
              Display.visible(column.name()),
              Display.number(profile.nulls()),
              (profile.isEstimate() ? "about " : "") + Display.number(profile.distinct()),
              cell(profile.least().orElse("")),
              cell(profile.greatest().orElse("")),
              likely.getOrDefault(column.name(), Types.describe(column.type()))));
    }
    TaskStats.ScanCounts read = stats.scanCounts(InputId.ONLY);
    section(
        "profile of "
            + Display.count(read.kept(), "row")
            + (read.rejected() > 0 ? ", without " + Display.count(read.rejected(), "bad row") : ""),
        rows);
  }

  private List<List<String>> firstRows() throws IOException {
    List<Column> columns = table.columns();
    List<List<String>> rows =
        new ArrayList<>(List.of(columns.stream().map(column -> cell(column.name())).toList()));
    RejectSink noted =
        (fault, row) -> {
          if (faults.size() < ROWS) {
            faults.add(fault.message().in(Terms.of(conf::get)));
          }
        };
    int read = 0;
    for (int file = 0; file < table.files().size() && rows.size() <= ROWS; file++) {
      DataFile first = table.files().get(file);
      try (ScanReader reader =
          new ScanReader(
              table.scan(),
              new Slice(
                  first,
                  0,
                  Math.min(first.length(), first.layout().dataStart() + Limits.TEXT_ROW_BYTES)),
              conf,
              noted)) {
        RowEncoder encoder = new RowEncoder(table.scan().output());
        for (Batch batch;
            rows.size() <= ROWS && read < MOST_ROWS_READ && (batch = reader.next()) != null;
            read += batch.size()) {
          Batch kept = reader.transformed(batch);
          if (kept == null) {
            continue;
          }
          encoder.forEach(
              kept,
              row -> {
                if (rows.size() <= ROWS) {
                  rows.add(cells(row, columns));
                }
              });
        }
      }
    }
    return rows;
  }

  private static List<String> cells(Row row, List<Column> columns) {
    List<String> cells = new ArrayList<>();
    for (Column column : columns) {
      ByteSlice value = row.field(cells.size(), new ByteSlice());
      byte[] nothing = column.type().isNullable() ? Types.encodedNull(column.type()) : null;
      ByteBuilder printed = new ByteBuilder();
      if (nothing != null && value.sameAs(nothing, 0, nothing.length)) {
        printed.addText("(null)");
      } else {
        Printers.of(column.type()).print(value, printed);
      }
      cells.add(cell(printed.toString()));
    }
    return cells;
  }

  private static String cell(String value) {
    return Display.visible(Display.cut(value, WIDEST_CELL));
  }

  private void section(String title, List<List<String>> rows) {
    text.append(text.isEmpty() ? "" : "\n").append(title).append('\n');
    TextTable.lines(rows, Set.of()).forEach(line -> text.append("  ").append(line).append('\n'));
  }
}
