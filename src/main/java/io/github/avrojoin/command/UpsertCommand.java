package io.github.avrojoin.command;

import io.github.avrojoin.command.report.JoinReporter;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.operator.reconcile.HistoryRows;
import io.github.avrojoin.operator.reconcile.UpsertRows;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.bind.UpsertBinder;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.NamedExpression;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Upsert;
import io.github.avrojoin.storage.format.Original;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Applies inserts, updates and deletes to a table. */
record UpsertCommand(Upsert upsert, Output asked) implements Command {
  @Override
  public String name() {
    return "upsert";
  }

  @Override
  public List<Input> inputs() {
    if (!upsert.base().unnest().isEmpty() || upsert.base().sourceColumn().isPresent()) {
      throw Problem.invalid(
          Message.of(
              "The base of an upsert keeps its rows and columns. Only the changes take"
                  + " --right-unnest and --right-source-column."));
    }
    return Input.sidesOf(upsert.base(), upsert.step());
  }

  @Override
  public List<JoinStep> steps() {
    return List.of(upsert.step());
  }

  @Override
  public boolean readsUntypedValues() {
    return true;
  }

  @Override
  public Outputs outputs(Output output, Session session) throws IOException {
    if (output.isInPlace()) {
      Optional<LakeOutput> lake =
          LakeOutput.revising(upsert.base(), !needsEveryRow(output), output, session);
      if (lake.isPresent()) {
        return new Outputs(output, steps(), Optional.empty(), lake, session.conf);
      }
      // Only a table's log can add a column to files that lack it.
      InPlace base =
          InPlace.of(
              inputs().get(0),
              needsEveryRow(output) || !upsert.addColumns().isEmpty(),
              output,
              session);
      return new Outputs(
          base.arranging(output), steps(), Optional.of(base), Optional.empty(), session.conf);
    }
    LakeOutput.requireApartFrom(upsert.base(), output, session);
    Outputs plain = Command.super.outputs(output, session);
    if (!plain.result().isFolder()
        || plain.lake.isPresent()
        || output.format().isPresent()
        || output.buckets().isPresent()) {
      return plain;
    }
    String own =
        CheckedPlan.open(inputs().get(0), Map.of(), session).source().files().stream()
            .map(file -> file.layout().storedForm().formatName())
            .findFirst()
            .orElse("");
    return Command.super.outputs(
        Stream.of(Format.values())
            .filter(format -> Display.of(format).equals(own))
            .findFirst()
            .map(output::withFormat)
            .orElse(output),
        session);
  }

  @Override
  public Stage plan(List<OpenTable> tables, Session session) throws IOException {
    SourceTable base = tables.get(0).source();
    // Only text can hold numbers of any size.
    boolean widens =
        base.format().holdsAnyNumber()
            && upsert.base().schema().isEmpty()
            && !base.files().isEmpty()
            && (asked.isInPlace() || outputs(asked, session).result().format().isText());
    return UpsertBinder.bind(
        upsert,
        widens ? List.of(UpsertBinder.widenedBase(upsert, tables), tables.get(1)) : tables,
        asked.isInPlace() ? InPlace.headOf(base, session.conf) : Optional.empty(),
        session.remarks);
  }

  @Override
  public void conclude(CheckedPlan plan, ReportDraft draft, Session session) {
    Report.Counts base = draft.steps.get(0).left();
    Report.Counts changes = draft.steps.get(0).right();
    TaskStats stats = draft.stats;
    if (changes.nullKeys() > 0) {
      throw Problem.badData(
          Message.of(
              "{} has {} with a null key, which names no row. --nulls-match takes null as a value.",
              Display.visible(changes.name()),
              Display.count(changes.nullKeys(), "change")));
    }
    if (upsert.deleteMissing()) {
      requireWhole(changes);
    }
    stats.find(HistoryRows.Seen.TIMES).ifPresent(order -> order.requireOneKind("at"));
    for (int column = 0; column < upsert.orderBy().size(); column++) {
      stats.find(new UpsertRows.Order(column)).ifPresent(order -> order.requireOneKind("order-by"));
    }
    JoinReporter.requireAll(
        changes.name(),
        changes.matched() + changes.unmatched(),
        Stream.of(UpsertRows.Outcome.values()).mapToLong(stats::count).sum());
    Report.Changes done =
        new Report.Changes(
            stats.count(UpsertRows.Outcome.INSERTED),
            stats.count(UpsertRows.Outcome.UPDATED),
            stats.count(UpsertRows.Outcome.UNCHANGED),
            stats.count(UpsertRows.Outcome.DELETED),
            stats.count(UpsertRows.Outcome.STALE),
            changes.superseded() + stats.count(UpsertRows.Outcome.SUPERSEDED),
            stats.count(UpsertRows.Outcome.ABSENT),
            stats.count(UpsertRows.Missing.KEYS));
    // A history loses no row, and gains one by each update.
    long gained =
        done.inserted()
            + (upsert.history().isPresent() ? done.updated() : -done.deleted() - done.missing());
    JoinReporter.requireAll(
        base.name(), base.matched() + base.unmatched(), draft.rowsWritten() - gained);
    draft.upsert = Optional.of(done);
  }

  /** Refuses changes that cannot stand for the whole table. */
  private static void requireWhole(Report.Counts changes) {
    if (changes.rejected() > 0) {
      throw Problem.badData(
          Message.of(
              "{} has {}, and --delete-missing would delete their keys. Mend them first: without"
                  + " --rejects, the run names the first.",
              Display.visible(changes.name()),
              Display.count(changes.rejected(), "bad row")));
    }
    if (changes.matched() + changes.unmatched() == 0) {
      throw Problem.badData(
          Message.of(
              "{} has no rows, so --delete-missing would delete every key.",
              Display.visible(changes.name())));
    }
  }

  @Override
  public Optional<Original> original(List<OpenTable> tables, Outputs outputs) {
    OpenTable base = tables.get(0);
    List<String> changed =
        Stream.of(
                Column.names(tables.get(1).source().columns()).stream(),
                tables.stream()
                    .flatMap(table -> table.request().add().stream())
                    .map(NamedExpression::name),
                upsert.history().stream()
                    .flatMap(history -> Stream.of(history.from(), history.to())))
            .flatMap(names -> names)
            .toList();
    return Optional.of(
        new Original(
            base.source().files(),
            changed,
            loss -> InPlace.refuseIf(outputs.inPlace.isPresent(), base.name(), loss)));
  }

  /** Whether even the rows that no change touches get another form, another place or a copy. */
  private boolean needsEveryRow(Output output) {
    Table base = upsert.base();
    boolean sameColumns =
        base.add().isEmpty()
            && base.types().isEmpty()
            && !base.inferTypes()
            && !base.allStrings()
            && base.prefix().isEmpty();
    return !sameColumns
        || upsert.deleteMissing()
        || output.textOutput().isPresent()
        || upsert.step().leftUnmatched().isPresent()
        || upsert.step().keyOrder();
  }
}
