package io.github.avrojoin.command;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.command.report.Accounts;
import io.github.avrojoin.command.report.JoinReporter;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.ScanReader;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Carries any command through: check, infer types, run the jobs, account for the rows, publish. */
final class CommandRun {
  private CommandRun() {}

  static Report run(Command command, Output output, Session session) throws IOException {
    Outputs outputs = command.outputs(output, session);
    CheckedPlan checked = CheckedPlan.of(command, outputs, session);
    OutputPublisher publisher = new OutputPublisher(session, outputs);
    CheckedPlan untyped = checked.fetched(outputs, session);
    JobRunner jobs = publisher.runner();
    boolean exact = command.infersExactTypes(outputs.showsTypes());
    CheckedPlan plan =
        untyped.typed(
            outputs,
            session,
            table ->
                exact && !table.request().inferTypes()
                    ? TypeInference.exact(table.source(), untyped.columnsRead(table), session, jobs)
                    : TypeInference.byValue(table.request(), table.source(), session, jobs));

    PlanRunner.Outcome outcome =
        PlanRunner.run(
            plan.root(), new WritePlanner(outputs, plan.command(), plan.tables()), session, jobs);
    TaskStats stats = outcome.result().stats();
    Accounts accounts = new Accounts(plan.root(), stats, outcome.jobs());
    List<Accounts.TableCounts> scans = accounts.tables();
    List<Stage.Scan> scanned = plan.root().scans();
    for (int i = 0; i < scans.size(); i++) {
      requireAGoodRow(plan.tables().get(i), scans.get(i), session);
      boolean isPruned =
          scanned.get(i).table().files().size() < plan.tables().get(i).source().files().size();
      warnIfEmpty(session.remarks, plan.tables().get(i), scans.get(i), isPruned);
    }
    ReportDraft draft = new ReportDraft(accounts, stats, plan.request(output), jobs.stages());
    for (Stage.Join join : plan.root().joins()) {
      JoinReporter reporter = JoinReporter.of(join, stats, accounts);
      draft.steps.add(
          reporter.report(requireNonNull(outcome.plans().get(join.spec().step())), session.terms));

      reporter.brokenExpectations().forEach(message -> draft.broken.add(message.in(session.terms)));
    }
    command.conclude(plan, draft, session);
    boolean namesSteps =
        !draft.steps.isEmpty() && plan.tables().get(0).request().name().isPresent();
    return publisher.deliver(outcome.result(), outcome.channels(), draft, namesSteps);
  }

  /**
   * A table whose every row is bad has been misread, and setting its rows aside would hide that.
   */
  private static void requireAGoodRow(OpenTable table, Accounts.TableCounts read, Session session)
      throws IOException {
    if (read.rows() == 0 || read.rejected() < read.rows()) {
      return;
    }
    Message allBad =
        Message.of(
            "Every row of {} is bad, so --rejects would leave nothing of it.",
            Display.visible(table.name()));
    SourceTable source = Stage.reading(table).asTable().orElseThrow();
    for (DataFile file : source.files()) {
      try (ScanReader rows =
          new ScanReader(
              source.scan(),
              file.whole(),
              session.conf,
              (fault, text) -> {
                throw fault;
              })) {
        rows.next();
      } catch (RowFault first) {
        throw Problem.badData(Message.of("{} The first:\n{}", allBad, first.message()))
            .because(first);
      }
    }
    throw Problem.badData(allBad);
  }

  private static void warnIfEmpty(
      Feedback feedback, OpenTable table, Accounts.TableCounts read, boolean isPruned) {
    List<String> conditions =
        Stream.concat(table.request().where().stream(), table.request().filter().stream()).toList();
    if (read.kept() == 0) {
      feedback.warning(
          Display.visible(table.name())
              + " has no rows"
              + (!conditions.isEmpty()
                  ? " where " + Display.visible(String.join(" and ", conditions))
                  : read.filtered() > 0 || isPruned ? " that the filter keeps" : "")
              + ".");
    }
  }
}
