package io.github.avrojoin.engine;

import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.WorkFile;
import io.github.avrojoin.format.avro.AvroLayout;
import io.github.avrojoin.job.Channel;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.job.Shuffle;
import io.github.avrojoin.job.TooLargeException;
import io.github.avrojoin.job.Yield;
import io.github.avrojoin.match.Findings;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.Side;
import io.github.avrojoin.plan.Binder;
import io.github.avrojoin.plan.Planner;
import io.github.avrojoin.plan.StepPlan;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.publish.Assembly;
import io.github.avrojoin.report.Account;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.strategy.BucketWork;
import io.github.avrojoin.strategy.JoinStrategy;
import io.github.avrojoin.strategy.Pass;
import io.github.avrojoin.table.FileFormat;
import io.github.avrojoin.table.Scan;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Runs a join, pass by pass. Each pass is planned when its left table exists, so that it is planned
 * from facts.
 */
final class JoinRun {
  /** The bucketing job counts its rows apart from those of every step. */
  private static final int BUCKETING_INPUT = -1;

  private final Session session;
  private final CheckedJoin join;
  private final JobRunner runner;
  private final Planner planner;
  private final List<SourceTable> tables = new ArrayList<>();
  private final Yield all = new Yield();
  private final List<Report.Plan> plans = new ArrayList<>();

  private JoinRun(Session session, CheckedJoin join, JobRunner runner) throws IOException {
    this.session = session;
    this.join = join;
    this.runner = runner;
    for (SourceTable table : join.tables()) {
      tables.add(session.reachable(table, runner));
    }
    planner = new Planner(join.steps(), join.rules(), tables, session.capacity, session.conf);
  }

  static Report run(Join request, Output output, Session session) throws IOException {
    Outputs outputs = new Outputs(output, request.steps(), session.conf);
    CheckedJoin join = CheckedJoin.of(request, outputs, session);
    Delivery delivery = new Delivery(session, outputs);
    JobRunner runner = delivery.runner();
    join =
        join.typed(
            request,
            outputs,
            session,
            (options, table) -> TypeInference.byValue(options, table, session, runner));
    outputs.warn(join.channels(), session);
    JoinRun run = new JoinRun(session, join, runner);
    run.runPasses(output.buckets());
    return delivery.deliver(
        run.all, join.channels(), run.report(request, output), request.first().name().isPresent());
  }

  private void runPasses(Optional<Integer> buckets) throws IOException {
    SourceTable left = tables.get(0);
    long handedOver = 0;
    while (plans.size() < join.steps().size()) {
      int first = plans.size();
      List<StepPlan> steps = planner.planPass(first, planner.estimate(left, first, Side.LEFT));
      int last = first + steps.size() - 1;
      boolean isFinal = last == join.steps().size() - 1;
      Schema rows = isFinal ? join.result() : join.rules().get(last).result();
      Map<String, Channel> channels = new HashMap<>(join.channels());
      if (!isFinal || buckets.isPresent()) {
        channels.remove(Channel.TEXT);
        channels.put(Channel.RESULT, Channel.of(FileFormat.internal(rows)));
      }
      Yield yielded;
      try {
        yielded =
            JoinStrategy.of(steps.get(0).strategy())
                .run(new Pass(steps, left, tables.subList(first + 1, last + 2), channels, runner));
      } catch (TooLargeException e) {
        fallBack(steps.get(e.step() - first));
        continue;
      }
      steps.forEach(
          step -> plans.add(describe(step, yielded.notes(), step.rules().step() == first)));
      if (first > 0) {
        Account.requireAll(
            left.name(), handedOver, yielded.notes().reading(Pass.input(first, Side.LEFT)).rows());
      }
      if (!isFinal || buckets.isPresent()) {
        handedOver = yielded.notes().count(Channel.RESULT);
        left = handOver(yielded, rows, Binder.leftName(tables, last + 1));
      }
      all.add(yielded);
    }
    if (buckets.isPresent()) {
      all.add(
          runner.run(
              BucketWork.request(left, join.bucketFields(), buckets.get(), session.capacity)
                  .reading(BUCKETING_INPUT, left)
                  .writing(join.channels())));
      Account.requireAll(left.name(), handedOver, all.notes().count(Channel.RESULT));
    }
  }

  private void fallBack(StepPlan plan) {
    int step = plan.rules().step();
    String problem =
        join.name(step, plan.built())
            + " does not fit the "
            + Words.size(session.capacity.broadcastBudget())
            + " that a broadcast may use";
    if (join.steps().get(step).strategy() == Strategy.BROADCAST) {
      throw Problem.failed(
          Message.of(
              "--strategy broadcast cannot be used: {}.\n"
                  + "Use --strategy auto or repartition, --select fewer columns, or give the tasks"
                  + " more heap.",
              problem));
    }
    session.notice(problem + ", so the join carries on by repartition.");
    planner.ruleOutBroadcast(
        step,
        "fell back from broadcast: "
            + problem
            + ", though it was estimated at "
            + Words.size(plan.estimate(plan.built()).heapBytes()));
  }

  /** Takes a pass's result out of what it yielded, as the table that the next job reads. */
  private SourceTable handOver(Yield yielded, Schema rows, String name) throws IOException {
    List<DataFile> files = new ArrayList<>();
    Map<String, Schema> schemas = new HashMap<>();
    for (Assembly.Part part : yielded.take(Channel.RESULT)) {
      WorkFile file = part.file();
      String fileName = WorkFile.nameOf(file.path());
      try (FSDataInputStream in = Disk.open(file.path(), file.version(), fileName, session.conf)) {
        files.add(
            new DataFile(
                fileName,
                file.uri(),
                file.version(),
                AvroLayout.read(name, in, schemas),
                Map.of()));
      }
    }
    return new SourceTable(
        name,
        new Scan(rows, Set.of(), Spelling.PLAIN, List.of()),
        files,
        List.of(),
        List.of(),
        Set.of());
  }

  private Report.Plan describe(StepPlan plan, Notes notes, boolean startsPass) {
    List<String> reasons =
        new ArrayList<>(plan.reasons().stream().map(reason -> reason.in(session.terms)).toList());
    StepPlan.Shuffling shuffle = plan.shuffle();
    if (shuffle != null && shuffle.bloomBytes() > 0 && shuffle.bloomOnTrial()) {
      reasons.add(
          notes.count(Pass.bloomUsed(plan.rules())) > 0
              ? "the filter was used"
              : "the filter was dropped");
    }
    List<Long> reducerRows =
        IntStream.range(0, shuffle == null ? 0 : shuffle.reducers())
            .mapToObj(reducer -> notes.count(Pass.reducerRows(plan.rules(), reducer)))
            .toList();
    return new Report.Plan(
        plan.strategy(),
        String.join("; ", reasons),
        startsPass ? notes.count(Shuffle.BYTES) : 0,
        reducerRows,
        reasons);
  }

  private Report report(Join request, Output output) {
    List<Table> requests =
        Stream.concat(Stream.of(request.first()), join.steps().stream().map(JoinStep::table))
            .toList();
    Notes notes = all.notes();
    List<Report.Step> steps = new ArrayList<>();
    List<String> broken = new ArrayList<>();
    Notes.Reading total = notes.reading(Pass.input(0, Side.LEFT));
    session.warnIfEmpty(request.first(), tables.get(0).name(), total);
    for (JoinRules rules : join.rules()) {
      int step = rules.step();
      Findings findings = notes.find(Pass.findings(rules), Findings.class).orElseGet(Findings::new);
      findings.finish(rules);
      Set<Side> text = EnumSet.noneOf(Side.class);
      Stream.of(Side.values())
          .filter(side -> !tables.get(side.pick(0, step + 1)).isAvro())
          .forEach(text::add);
      Account account =
          new Account(
              join.steps().get(step),
              rules,
              findings,
              bySide(side -> join.name(step, side)),
              bySide(side -> notes.reading(Pass.input(step, side))),
              text);
      steps.add(account.report(plans.get(step), session.terms));
      account.brokenExpectations().forEach(message -> broken.add(message.in(session.terms)));
      Notes.Reading right = notes.reading(Pass.input(step, Side.RIGHT));
      session.warnIfEmpty(requests.get(step + 1), tables.get(step + 1).name(), right);
      total = total.plus(right);
    }
    return new Report(
        total.rows(),
        total.rejected(),
        total.filtered(),
        notes.count(Channel.RESULT),
        0,
        steps,
        runner.stages(),
        broken,
        List.of(),
        Requests.of("join", requests, tables, join.steps(), output));
  }

  private static <T> Map<Side, T> bySide(Function<Side, T> value) {
    return Map.of(Side.LEFT, value.apply(Side.LEFT), Side.RIGHT, value.apply(Side.RIGHT));
  }
}
