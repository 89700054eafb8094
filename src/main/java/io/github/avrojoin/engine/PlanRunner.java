package io.github.avrojoin.engine;

import io.github.avrojoin.format.WorkFile;
import io.github.avrojoin.format.WriteSpec;
import io.github.avrojoin.job.Channel;
import io.github.avrojoin.job.InputId;
import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.job.Sink;
import io.github.avrojoin.job.TooLargeException;
import io.github.avrojoin.job.Yield;
import io.github.avrojoin.plan.Planner;
import io.github.avrojoin.plan.Stage;
import io.github.avrojoin.plan.StepPlan;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.publish.Assembly;
import io.github.avrojoin.report.Account;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.strategy.BucketWork;
import io.github.avrojoin.strategy.CopyWork;
import io.github.avrojoin.strategy.JoinCounters;
import io.github.avrojoin.strategy.JoinStrategy;
import io.github.avrojoin.strategy.Pass;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Cuts a tree of stages into jobs, and runs them. Row-by-row stages run in the task that reads or
 * writes their rows. A join is planned only when its inputs exist, so that it is planned from
 * facts.
 */
public final class PlanRunner {
  private final Session session;
  private final JobRunner jobs;
  private final Planner planner;
  private final Yield all = new Yield();
  private final Map<Integer, Report.Plan> plans = new HashMap<>();

  /** Some jobs that write to the sink which they are given. */
  @FunctionalInterface
  private interface Jobs {
    Yield runInto(Sink sink) throws IOException;
  }

  /**
   * What running a plan has left.
   *
   * @param plans how each join ran, by its step
   */
  public record Outcome(Yield yielded, Map<Integer, Report.Plan> plans) {}

  private PlanRunner(Session session, JobRunner jobs) {
    this.session = session;
    this.jobs = jobs;
    planner = new Planner(session.capacity, session.conf);
  }

  public static Outcome run(Stage.Write root, Session session, JobRunner jobs) throws IOException {
    PlanRunner runner = new PlanRunner(session, jobs);
    Yield last = runner.run(root.input(), Sink.of(root.channels()));
    return new Outcome(runner.all.add(last), runner.plans);
  }

  /** Runs a stage, and gives what its last job made. What earlier jobs set aside is kept here. */
  private Yield run(Stage stage, Sink sink) throws IOException {
    if (stage.asTable().isPresent()) {
      SourceTable table = read(stage, sink);
      return runSingle(new JobRequest("convert " + table.name(), new CopyWork()), table, sink);
    }
    if (stage instanceof Stage.RowStage rows) {
      return run(rows.input(), sink.after(rows.transform(), rows.input().schema()));
    }
    if (stage instanceof Stage.GroupByKey group) {
      SourceTable table = read(group.input(), sink);
      return runSingle(
          BucketWork.request(table, group.key(), group.buckets(), session.capacity), table, sink);
    }
    if (stage instanceof Stage.Join join) {
      return runJoins(join.chain(), sink);
    }
    throw new IllegalArgumentException("only the root of a plan writes");
  }

  /** A table from which a job can read a stage's rows. */
  private SourceTable read(Stage stage, Sink sink) throws IOException {
    Optional<SourceTable> table = stage.asTable();
    if (table.isPresent()) {
      return session.reachable(table.get(), jobs);
    }
    if (stage instanceof Stage.RowStage rows) {
      return rows.applyTo(read(rows.input(), sink));
    }
    return handOver(stage, sink, between -> run(stage, between));
  }

  private SourceTable handOver(Stage stage, Sink sink, Jobs writers) throws IOException {
    WriteSpec spec = WriteSpec.internal(stage.schema());
    Yield yielded = writers.runInto(sink.handingOver(spec));
    long rows = yielded.notes().rowsWritten(Channel.RESULT);
    List<WorkFile> parts = yielded.take(Channel.RESULT).stream().map(Assembly.Part::file).toList();
    all.add(yielded);
    return SourceTable.handedOver(stage.name(), spec, parts, rows, session, session.conf);
  }

  /** Runs a job that gives one row for each that it gets. */
  private Yield runSingle(JobRequest request, SourceTable table, Sink sink) throws IOException {
    Yield yielded = jobs.run(request.reading(InputId.ONLY, table).writing(sink));
    Notes notes = yielded.notes();
    Account.requireAll(
        table.name(),
        notes.reading(InputId.ONLY).kept(),
        notes.rowsWritten(Channel.RESULT) + notes.count(Notes.Common.DROPPED_RESULTS));
    return yielded;
  }

  private Yield runJoins(List<Stage.Join> chain, Sink sink) throws IOException {
    SourceTable left = read(chain.get(0).left(), sink);
    List<Planner.Step> steps = new ArrayList<>();
    for (Stage.Join join : chain) {
      steps.add(new Planner.Step(join.options(), join.rules(), read(join.right(), sink)));
    }
    for (int done = 0; ; ) {
      List<Planner.Step> rest = steps.subList(done, steps.size());
      List<StepPlan> pass = planner.planPass(left, rest);
      SourceTable streamed = left;
      Jobs joins = into -> runPass(pass, streamed, rest, into);
      try {
        if (pass.size() == rest.size()) {
          return joins.runInto(sink);
        }
        left = handOver(chain.get(done + pass.size() - 1), sink, joins);
        done += pass.size();
      } catch (TooLargeException e) {
        int failed = e.step() - pass.get(0).rules().step();
        fallBack(chain.get(done + failed), pass.get(failed));
      }
    }
  }

  private Yield runPass(List<StepPlan> pass, SourceTable left, List<Planner.Step> steps, Sink sink)
      throws IOException {
    List<SourceTable> rights = steps.stream().limit(pass.size()).map(Planner.Step::right).toList();
    Yield yielded =
        JoinStrategy.of(pass.get(0).strategy()).run(new Pass(pass, left, rights, sink, jobs));
    for (int i = 0; i < pass.size(); i++) {
      plans.put(pass.get(i).rules().step(), describe(pass.get(i), yielded.notes(), i == 0));
    }
    return yielded;
  }

  private void fallBack(Stage.Join join, StepPlan plan) {
    String problem =
        join.input(plan.built()).name()
            + " does not fit the "
            + Words.size(session.capacity.broadcastBudget())
            + " that a broadcast may use";
    if (join.options().strategy() == Strategy.BROADCAST) {
      throw Problem.failed(
          Message.of(
              "--strategy broadcast cannot be used: {}.\n"
                  + "Use --strategy auto or repartition, --select fewer columns, or give the tasks"
                  + " more heap.",
              problem));
    }
    session.notice(problem + ", so the join carries on by repartition.");
    planner.ruleOutBroadcast(
        join.rules().step(),
        "fell back from broadcast: "
            + problem
            + ", though it was estimated at "
            + Words.size(plan.estimate(plan.built()).heapBytes()));
  }

  private Report.Plan describe(StepPlan plan, Notes notes, boolean startsPass) {
    int step = plan.rules().step();
    List<String> reasons =
        new ArrayList<>(plan.reasons().stream().map(reason -> reason.in(session.terms)).toList());
    StepPlan.Shuffling shuffle = plan.shuffle();
    if (shuffle != null && shuffle.bloomBytes() > 0 && shuffle.bloomOnTrial()) {
      reasons.add(
          notes.count(new JoinCounters.BloomUsed(step)) > 0
              ? "the filter was used"
              : "the filter was dropped");
    }
    return new Report.Plan(
        plan.strategy(),
        String.join("; ", reasons),
        startsPass ? notes.count(Notes.Common.SHUFFLED_BYTES) : 0,
        IntStream.range(0, shuffle == null ? 0 : shuffle.reducers())
            .mapToObj(reducer -> notes.count(new JoinCounters.ReducerRows(step, reducer)))
            .toList(),
        reasons);
  }
}
