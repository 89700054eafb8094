package io.github.avrojoin.engine;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.job.Channel;
import io.github.avrojoin.job.InputId;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.plan.Stage;
import io.github.avrojoin.report.Account;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Carries any command through: check, infer types, run the jobs, account for the rows, publish. */
public final class CommandRun {
  private CommandRun() {}

  public static Report run(Command command, Output output, Session session) throws IOException {
    Outputs outputs = new Outputs(output, command.steps(), session.conf);
    CheckedPlan untyped = CheckedPlan.of(command, outputs, session);
    Delivery delivery = new Delivery(session, outputs);
    JobRunner jobs = delivery.runner();
    boolean exact = command.infersExactTypes() && outputs.showsTypes();
    CheckedPlan plan =
        untyped.typed(
            outputs,
            session,
            table ->
                exact && !table.request().inferTypes()
                    ? TypeInference.exact(table.source(), session, jobs)
                    : TypeInference.byValue(table.request(), table.source(), session, jobs));
    PlanRunner.Outcome outcome = PlanRunner.run(plan.root(), session, jobs);
    Notes notes = outcome.yielded().notes();
    List<Notes.Reading> readings = readings(plan.root(), InputId.ONLY, notes).toList();
    for (int i = 0; i < readings.size(); i++) {
      session.warnIfEmpty(plan.tables().get(i), readings.get(i));
    }
    List<Report.Step> steps = new ArrayList<>();
    List<String> broken = new ArrayList<>();
    for (Stage.Join join : plan.root().joins()) {
      Account account = Account.of(join, notes);
      steps.add(
          account.report(requireNonNull(outcome.plans().get(join.rules().step())), session.terms));
      account.warnings().forEach(session::warning);
      account.brokenExpectations().forEach(message -> broken.add(message.in(session.terms)));
    }
    Notes.Reading total = readings.stream().reduce(Notes.Reading::plus).orElseThrow();
    Report draft =
        new Report(
            total.rows(),
            total.rejected(),
            total.filtered(),
            notes.rowsWritten(Channel.RESULT),
            0,
            steps,
            jobs.stages(),
            broken,
            List.of(),
            plan.request(output));
    boolean namesSteps = !steps.isEmpty() && plan.tables().get(0).request().name().isPresent();
    return delivery.deliver(outcome.yielded(), plan.root().channels(), draft, namesSteps);
  }

  /**
   * What became of the rows of each table below a stage, whose job counts its input under this id.
   */
  private static Stream<Notes.Reading> readings(Stage stage, InputId id, Notes notes) {
    if (stage instanceof Stage.Join join) {
      return Stream.of(Side.values())
          .flatMap(
              side -> readings(join.input(side), new InputId(join.rules().step(), side), notes));
    }
    if (stage instanceof Stage.Unary unary) {
      return readings(unary.input(), stage instanceof Stage.RowStage ? id : InputId.ONLY, notes);
    }
    return Stream.of(notes.reading(id));
  }
}
