package io.github.avrojoin.command;

import io.github.avrojoin.command.report.JoinReporter;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.strategy.JoinCounters;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.reconcile.DiffRows;
import io.github.avrojoin.operator.reconcile.DiffStats;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.KeySample;
import io.github.avrojoin.planner.bind.DiffBinder;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Diff;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes what was added, removed and changed between two tables. */
record DiffCommand(Diff diff) implements Command {
  @Override
  public String name() {
    return "diff";
  }

  @Override
  public List<Input> inputs() {
    return Input.sidesOf(diff.old(), diff.step());
  }

  @Override
  public List<JoinStep> steps() {
    return List.of(diff.step());
  }

  @Override
  public boolean readsUntypedValues() {
    return true;
  }

  @Override
  public Stage plan(List<OpenTable> tables, Session session) {
    return DiffBinder.bind(diff, tables);
  }

  @Override
  public void conclude(CheckedPlan plan, ReportDraft draft, Session session) {
    JoinSpec spec = plan.root().joins().get(0).spec();
    DiffRows rows = (DiffRows) spec.rows();
    DiffStats stats = draft.stats.find(DiffStats.Id.DIFF).orElseGet(DiffStats::new);
    Report.Differences found = stats.report(rows.onlyOld(), rows.onlyNew());
    Report.Step step = draft.steps.get(0);

    JoinReporter.requireAll(
        "the differences",
        draft.accounts.result().joined(),
        found.added()
            + found.removed()
            + (rows.wholeRows()
                ? found.changed()
                : found.columns().stream().mapToLong(Report.ChangedColumn::cells).sum()));
    draft.diff = Optional.of(found);
    JoinStats keys = draft.stats.find(new JoinCounters.Stats(0)).orElseGet(JoinStats::new);
    boolean keysMayLoseZeros =
        Stream.of(Side.values())
            .anyMatch(side -> mayHaveLeadingZeros(keys.side(side).unmatchedKeys(), spec));
    boolean hasInferred = inputs().stream().anyMatch(input -> input.request().inferTypes());
    stats
        .hints(!keysMayLoseZeros && !hasInferred)
        .forEach(hint -> draft.hint(hint.in(session.terms)));
    List<String> findings = new ArrayList<>();
    long differing = found.added() + found.removed() + found.changed();
    if (differing > 0) {
      findings.add(Display.count(differing, "row") + (differing == 1 ? " differs" : " differ"));
    }
    for (Side side : Side.values()) {
      List<String> only = side.pick(found.onlyOld(), found.onlyNew());
      if (!only.isEmpty()) {
        findings.add(
            "only "
                + Display.visible(side.pick(step.left(), step.right()).name())
                + " has "
                + Display.list(only));
      }
    }
    if (diff.expectSame() && !findings.isEmpty()) {
      draft.brokenButShown.add(
          Message.of("--expect-same is broken: {}.", String.join("; ", findings))
              .in(session.terms));
    }
  }

  private static boolean mayHaveLeadingZeros(KeySample keys, JoinSpec spec) {
    return spec.domains().contains(KeyDomain.TEXT)
        && (!keys.isComplete()
            || !keys.entries(entry -> KeyBytes.hasLeadingZero(entry.key().slice())).isEmpty());
  }
}
