package io.github.avrojoin.command;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.command.report.Accounts;
import io.github.avrojoin.command.report.JoinReporter;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobResult;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.job.Pipe;
import io.github.avrojoin.mapreduce.strategy.BucketLogic;
import io.github.avrojoin.mapreduce.strategy.CopyLogic;
import io.github.avrojoin.mapreduce.strategy.GroupLogic;
import io.github.avrojoin.mapreduce.strategy.JoinCounters;
import io.github.avrojoin.mapreduce.strategy.JoinPass;
import io.github.avrojoin.mapreduce.strategy.JoinStrategy;
import io.github.avrojoin.mapreduce.strategy.KeyHashesLogic;
import io.github.avrojoin.mapreduce.strategy.SortLogic;
import io.github.avrojoin.mapreduce.strategy.UntouchedFiles;
import io.github.avrojoin.mapreduce.task.TooLargeException;
import io.github.avrojoin.operator.group.Gathering;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.planner.physical.Planner;
import io.github.avrojoin.planner.physical.StepPlan;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.storage.format.WriteSpec;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.output.Sink;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Cuts a tree of stages into jobs, and runs them. Row-by-row stages run in the task that reads or
 * writes their rows. A join is planned only when its inputs exist, so that it is planned from
 * facts.
 */
final class PlanRunner {
  private final Session session;
  private final JobRunner jobs;
  private final Planner planner;
  private final JobResult all = new JobResult();
  private final Map<Integer, Report.Plan> plans = new HashMap<>();
  private final IdentityHashMap<Stage, Accounts.JobCounts> counts = new IdentityHashMap<>();

  /**
   * The files of the first table that stay in the result as they are, unless a row of theirs has a
   * partner.
   */
  private Set<String> mayStay = Set.of();

  /** Some jobs that write to the sink which they are given. */
  @FunctionalInterface
  private interface Jobs {
    JobResult runInto(Sink sink) throws IOException;
  }

  /**
   * What running a plan has left.
   *
   * @param plans how each join ran, by its step
   * @param channels how the outputs were written
   */
  record Outcome(
      JobResult result,
      Map<Integer, Report.Plan> plans,
      IdentityHashMap<Stage, Accounts.JobCounts> jobs,
      Map<String, Channel> channels) {}

  private PlanRunner(Session session, JobRunner jobs) {
    this.session = session;
    this.jobs = jobs;
    planner = new Planner(session.capacity, session.conf);
  }

  static Outcome run(Stage.Write root, WritePlanner writing, Session session, JobRunner jobs)
      throws IOException {
    PlanRunner runner = new PlanRunner(session, jobs);
    Map<String, Channel> channels = new HashMap<>(root.channels());
    // The types of computed numbers depend on their values, so such rows are kept and written last.
    List<String> untyped =
        channels.keySet().stream()
            .filter(
                name ->
                    !name.equals(Channel.RESULT)
                        && !ComputedNumbers.in(requireNonNull(channels.get(name))).isEmpty())
            .sorted()
            .toList();
    untyped.forEach(
        name ->
            channels.computeIfPresent(
                name, (same, channel) -> Channel.of(WriteSpec.internal(channel.rows()), false)));
    JobResult result = runner.writeResult(root, writing, channels);
    runner.all.add(result);
    for (String name : untyped) {
      channels.put(
          name, runner.writeAside(name, requireNonNull(root.channels().get(name)), writing));
    }
    return new Outcome(runner.all, runner.plans, runner.counts, channels);
  }

  /** Runs every stage, and leaves in {@code channels} how the result was written. */
  private JobResult writeResult(
      Stage.Write root, WritePlanner writing, Map<String, Channel> channels) throws IOException {
    List<Integer> computed = ComputedNumbers.in(requireNonNull(channels.get(Channel.RESULT)));
    if (computed.isEmpty()) {
      mayStay = root.input() instanceof Stage.Join ? writing.filesThatMayStay() : Set.of();
      return run(root, Sink.publishing(channels));
    }
    Stage.Unary last = root.input() instanceof Stage.Bucketing bucketing ? bucketing : root;
    SourceTable result = read(last.input(), Sink.publishing(channels));
    Stage.Project typed =
        new Stage.Project(
            last.input(), ComputedNumbers.cast(last.schema(), computed, result, jobs));
    Map<String, Channel> retyped = writing.of(typed).channels();
    // The other channels have parts by now, which only their own settings can combine.
    channels.replaceAll(
        (name, channel) ->
            name.equals(Channel.RESULT) || name.equals(Channel.TEXT)
                ? requireNonNull(retyped.get(name))
                : channel);
    return runJob(last, typed.applyTo(result), Sink.publishing(channels));
  }

  /** Writes the kept rows of a side's unmatched file with typed numbers, and says how. */
  private Channel writeAside(String name, Channel wanted, WritePlanner writing) throws IOException {
    SourceTable kept =
        jobs.take(all, name, "the unmatched rows", WriteSpec.internal(wanted.rows()));
    RowTransform cast = ComputedNumbers.cast(wanted.rows(), ComputedNumbers.in(wanted), kept, jobs);
    Channel typed = writing.channel(name, cast.output());
    Sink sink = Sink.publishing(Map.of(Channel.RESULT, typed)).after(cast, wanted.rows());
    all.addAs(
        name,
        jobs.run(
            new JobRequest("write the unmatched rows", new CopyLogic())
                .reading(InputId.ONLY, kept)
                .writing(sink)));
    return typed;
  }

  /** Runs a stage, and gives what its last job made. What earlier jobs set aside is kept here. */
  private JobResult run(Stage stage, Sink sink) throws IOException {
    if (stage instanceof Stage.Join join) {
      return counted(join, runJoins(join.chain(), sink));
    }
    Stage input = ((Stage.Unary) stage).input();
    if (stage instanceof Stage.RowStage rows) {
      return run(input, sink.after(rows.transform(), input.schema()));
    }
    if (stage instanceof Stage.Write && input.asTable().isEmpty()) {
      return run(input, sink);
    }
    JobRequest following = input.asTable().isPresent() ? null : following(stage).orElse(null);
    try (Pipe pipe = following == null ? null : jobs.pipeInto(following).orElse(null)) {
      if (following == null || pipe == null) {
        return runJob(stage, read(input, sink), sink);
      }
      JobResult before =
          run(input, sink.handingOver(WriteSpec.internal(input.schema())).into(pipe));
      long rows = before.stats().rowsWritten(Channel.RESULT);
      before.take(Channel.RESULT);
      all.add(before);
      JobResult result = jobs.run(following.writing(sink));
      JoinReporter.requireAll(input.name(), rows, result.stats().scanCounts(InputId.ONLY).rows());
      return audited(stage, input.name(), result);
    }
  }

  /** The job of a stage that can start on its rows while they are being made. */
  private Optional<JobRequest> following(Stage stage) {
    if (stage instanceof Stage.GroupByKey group) {
      return Optional.of(GroupLogic.following(group.input(), group.grouping(), jobs));
    }
    return stage instanceof Stage.Sort sort
        ? SortLogic.following(sort.input(), sort.order())
        : Optional.empty();
  }

  /** Runs the job of a stage whose one input is this table. */
  private JobResult runJob(Stage stage, SourceTable table, Sink sink) throws IOException {
    return audited(
        stage,
        table.name(),
        jobs.run(request(stage, table).reading(InputId.ONLY, table).writing(sink)));
  }

  /** Proves that the job of a stage has seen each row of its one input to its end. */
  private JobResult audited(Stage stage, String input, JobResult result) {
    counted(stage, result);
    Accounts.JobCounts job = requireNonNull(counts.get(stage));
    boolean passesAllOn = stage instanceof Stage.Write || stage instanceof Stage.Bucketing;
    JoinReporter.requireAll(
        input,
        job.read().kept(),
        passesAllOn ? job.made() : result.stats().count(TaskStats.Common.ROWS_TAKEN_IN));
    if (stage instanceof Stage.Sort sort) {
      JoinReporter.requireAll(input, Math.min(sort.order().limit(), job.read().kept()), job.made());
    } else if (stage instanceof Stage.GroupByKey group) {
      GroupLogic.check(group.grouping(), result.stats());
    }
    return result;
  }

  /** The job of a stage with one input. */
  private JobRequest request(Stage stage, SourceTable table) throws IOException {
    if (stage instanceof Stage.GroupByKey group) {
      return GroupLogic.request(table, group.grouping(), jobs);
    }
    if (stage instanceof Stage.Sort sort) {
      return SortLogic.request(table, sort.order(), jobs);
    }
    if (stage instanceof Stage.Bucketing bucketing) {
      return BucketLogic.request(table, bucketing.key(), bucketing.buckets(), session.capacity);
    }
    return new JobRequest("convert " + table.name(), new CopyLogic());
  }

  private JobResult counted(Stage stage, JobResult result) {
    TaskStats stats = result.stats();
    long dropped = stats.count(TaskStats.Common.DROPPED_RESULTS);
    counts.put(
        stage,
        new Accounts.JobCounts(
            stats.scanCounts(InputId.ONLY), stats.rowsWritten(Channel.RESULT) + dropped, dropped));
    return result;
  }

  /** A table from which a job can read a stage's rows. */
  private SourceTable read(Stage stage, Sink sink) throws IOException {
    Optional<SourceTable> table = asTable(stage);
    return table.isPresent() ? table.get() : handOver(stage, sink, between -> run(stage, between));
  }

  /**
   * The table that gives a stage's rows, if no job has to write them. One row of each key needs
   * none where no key repeats.
   */
  private Optional<SourceTable> asTable(Stage stage) throws IOException {
    if (stage instanceof Stage.RowStage rows) {
      return asTable(rows.input()).map(rows::applyTo);
    }
    if (stage instanceof Stage.GroupByKey group && group.grouping().keepsUnique().isPresent()) {
      Optional<SourceTable> all = asTable(group.input());
      return all.isPresent()
              && KeyHashesLogic.provesUnique(all.get(), group.grouping().keepsUnique().get(), jobs)
          ? all
          : Optional.empty();
    }
    return stage.asTable().isPresent()
        ? Optional.of(session.reachable(stage.asTable().get(), jobs))
        : Optional.empty();
  }

  private SourceTable handOver(Stage stage, Sink sink, Jobs writers) throws IOException {
    WriteSpec spec = WriteSpec.internal(stage.schema());
    JobResult result = writers.runInto(sink.handingOver(spec));
    SourceTable table = jobs.take(result, Channel.RESULT, stage.name(), spec);
    all.add(result);
    return table;
  }

  private JobResult runJoins(List<Stage.Join> chain, Sink sink) throws IOException {
    Stage first = chain.get(0).left();
    // The files that stay are known by their names, so they are found before rows are gathered.
    Stage.GroupByKey gathering =
        !mayStay.isEmpty()
                && first instanceof Stage.GroupByKey group
                && group.grouping() instanceof Gathering
            ? group
            : null;
    SourceTable left = read(gathering == null ? first : gathering.input(), sink);
    List<Planner.Step> steps = new ArrayList<>();
    for (Stage.Join join : chain) {
      steps.add(new Planner.Step(join.options(), join.spec(), read(join.right(), sink)));
    }
    UntouchedFiles untouched =
        UntouchedFiles.find(
            steps.get(0).spec(), left, steps.get(0).right(), mayStay, gathering == null, jobs);
    left = untouched.cutFrom(left);
    if (gathering != null) {
      left = gather(gathering, left, untouched.rows(), sink);
    }
    for (int done = 0; ; ) {
      List<Planner.Step> rest = steps.subList(done, steps.size());
      List<StepPlan> pass = planner.planPass(left, rest);
      SourceTable input = left;
      Jobs joins = into -> runPass(pass, input, rest, into);
      try {
        if (pass.size() == rest.size()) {
          return untouched.addTo(joins.runInto(sink), steps.get(0).spec());
        }
        left = handOver(chain.get(done + pass.size() - 1), sink, joins);
        done += pass.size();
      } catch (TooLargeException e) {
        int failed = e.step() - pass.get(0).spec().step();
        fallBack(chain.get(done + failed), pass.get(failed));
      }
    }
  }

  /** Gathers the rows of a table, from which files with so many rows have been cut. */
  private SourceTable gather(Stage.GroupByKey stage, SourceTable table, long cutRows, Sink sink)
      throws IOException {
    SourceTable gathered = handOver(stage, sink, between -> runJob(stage, table, between));
    Accounts.JobCounts job = requireNonNull(counts.get(stage));
    counts.put(
        stage,
        new Accounts.JobCounts(
            job.read().plus(new TaskStats.ScanCounts(cutRows, 0, 0)),
            job.made() + cutRows,
            job.dropped()));
    return gathered;
  }

  private JobResult runPass(
      List<StepPlan> pass, SourceTable left, List<Planner.Step> steps, Sink sink)
      throws IOException {
    List<SourceTable> rights = steps.stream().limit(pass.size()).map(Planner.Step::right).toList();
    JobResult result =
        JoinStrategy.of(pass.get(0))
            .run(new JoinPass(pass, steps.get(0).options(), left, rights, sink, jobs));
    for (int i = 0; i < pass.size(); i++) {
      plans.put(pass.get(i).spec().step(), describe(pass.get(i), result.stats(), i == 0));
    }
    return result;
  }

  private void fallBack(Stage.Join join, StepPlan plan) {
    String problem =
        join.input(plan.buildSide()).name()
            + " does not fit the "
            + Display.size(session.capacity.broadcastBudget())
            + " that a broadcast may use";
    if (join.options().strategy() == Strategy.BROADCAST) {
      throw Problem.failed(
          Message.of(
              "--strategy broadcast cannot be used: {}.\n"
                  + "Use --strategy auto or --strategy repartition, keep fewer columns with"
                  + " --select, or give the tasks more heap.",
              problem));
    }
    session.remarks.notice(problem + ", so the join carries on by repartition.");
    planner.ruleOutBroadcast(
        join.spec().step(),
        "fell back from broadcast: "
            + problem
            + ", though it was estimated at "
            + Display.size(plan.estimate(plan.buildSide()).heapBytes()));
  }

  private Report.Plan describe(StepPlan plan, TaskStats stats, boolean startsPass) {
    int step = plan.spec().step();
    List<String> reasons =
        new ArrayList<>(plan.reasons().stream().map(reason -> reason.in(session.terms)).toList());
    StepPlan.Shuffling shuffle = plan.shuffle();
    if (shuffle != null && shuffle.bloomBytes() > 0 && shuffle.bloomOnTrial()) {
      reasons.add(
          stats.count(new JoinCounters.BloomUsed(step)) > 0
              ? "the filter was used"
              : "the filter was dropped");
    }
    return new Report.Plan(
        plan.strategy(),
        startsPass ? stats.count(TaskStats.Common.SHUFFLED_BYTES) : 0,
        IntStream.range(0, shuffle == null ? 0 : shuffle.reducers())
            .mapToObj(reducer -> stats.count(new JoinCounters.ReducerRows(step, reducer)))
            .toList(),
        reasons);
  }
}
