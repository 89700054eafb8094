package io.github.avrojoin.planner.physical;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.SideSpec;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.spec.Toggle;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Chooses the strategy of each join from a bounded sample of its tables and the memory at hand. */
public final class Planner {
  private static final int TELLING_ROWS = 100;

  private final Capacity capacity;
  private final Configuration conf;
  private final IdentityHashMap<SideSpec, Estimate> estimates = new IdentityHashMap<>();
  private final Map<Integer, String> overflowed = new HashMap<>();

  /** A join whose right table exists. */
  public record Step(JoinStep options, JoinSpec spec, SourceTable right) {}

  public Planner(Capacity capacity, Configuration conf) {
    this.capacity = capacity;
    this.conf = conf;
  }

  /** Rules out broadcasting a step's table, which turned out larger than its estimate. */
  public void ruleOutBroadcast(int step, String reason) {
    overflowed.put(step, reason);
    // A shuffle is planned from more than a glance.
    estimates.clear();
  }

  /** Refuses a forced merge that cannot be done. */
  public static void check(Stage.Join join) {
    if (join.options().strategy() == Strategy.MERGE) {
      Optional<SourceTable> left = join.left().asTable();
      Optional<SourceTable> right = join.right().asTable();
      Optional<Message> obstacle =
          left.isEmpty() || right.isEmpty()
              ? Optional.of(
                  Message.of(
                      "the result of the steps before, like distinct or latest rows, is not in"
                          + " buckets"))
              : MergeCheck.obstacle(join.spec(), left.get(), right.get());
      if (obstacle.isPresent()) {
        throw Problem.invalid(Message.of("--strategy merge cannot be used: {}.", obstacle.get()))
            .within("joins", String.valueOf(join.spec().step()), "strategy");
      }
    }
  }

  /** The plan of the first step, followed by those of the steps that run in the same map pass. */
  public List<StepPlan> planPass(SourceTable left, List<Step> steps) throws IOException {
    Step first = steps.get(0);
    MergeChoice merge =
        first.options().strategy() == Strategy.MERGE
            ? MergeChoice.asked(left, first.right())
            : isAuto(first.options())
                ? MergeChoice.weigh(first.spec(), left, first.right(), capacity)
                : MergeChoice.NONE;
    if (merge.verdict() != MergeChoice.Verdict.YES && mayBroadcast(first)) {
      glance(left, first);
    }
    Estimate ofLeft = estimate(left, first.spec(), Side.LEFT, merge);
    Optional<StepPlan> byRanges =
        isAuto(first.options()) && merge.verdict() == MergeChoice.Verdict.NO
            ? mergeRanges(left, ofLeft, first)
            : Optional.empty();
    return byRanges.isPresent() ? List.of(byRanges.get()) : planPass(ofLeft, steps, merge);
  }

  private Optional<StepPlan> mergeRanges(SourceTable table, Estimate left, Step step)
      throws IOException {
    Estimate right = estimate(step.right(), step.spec(), Side.RIGHT, MergeChoice.NONE);
    Side smaller = buildSide(step, left, right);
    List<KeyRange> ranges =
        RangePlanner.plan(
            step.spec(),
            side -> side.pick(table, step.right()),
            smaller,
            smaller.pick(left, right).heapBytes(),
            capacity,
            conf);
    Message reason =
        Message.plain(
            "both tables are stored in the order of their keys, so they are merged in "
                + Display.count(ranges.size(), "range")
                + " with no shuffle");
    return ranges.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new StepPlan(
                step.spec(), Strategy.MERGE, smaller, left, right, null, ranges, List.of(reason)));
  }

  /** The same for a left side that has not been written yet. */
  public List<StepPlan> planPass(Estimate left, List<Step> steps) throws IOException {
    return planPass(left, steps, MergeChoice.NONE);
  }

  private List<StepPlan> planPass(Estimate left, List<Step> steps, MergeChoice merge)
      throws IOException {
    Step first = steps.get(0);
    StepPlan plan =
        plan(first, left, estimate(first.right(), first.spec(), Side.RIGHT, merge), merge);
    List<StepPlan> pass = new ArrayList<>(List.of(plan));
    long budget = capacity.broadcastBudget();
    for (Step step : steps.subList(1, steps.size())) {
      budget -= plan.estimate(plan.buildSide()).heapBytes();
      if (!plan.canFeedNext() || !mayBroadcast(step)) {
        break;
      }
      Estimate right = estimate(step.right(), step.spec(), Side.RIGHT, MergeChoice.NONE);
      if (right.heapBytes() > budget) {
        break;
      }
      List<Message> reasons =
          List.of(
              Message.plain(fits(Side.RIGHT, right, budget)),
              Message.of("runs in the same map pass as the step before, with no files between"));
      plan =
          new StepPlan(
              step.spec(),
              Strategy.BROADCAST,
              Side.RIGHT,
              plan.left().joinedWith(plan.right()),
              right,
              null,
              List.of(),
              reasons);
      pass.add(plan);
    }
    return pass;
  }

  /** Keeps the estimates from a few places of each table, if by those a broadcast fits easily. */
  private void glance(SourceTable left, Step step) throws IOException {
    if (estimates.containsKey(step.spec().left()) || estimates.containsKey(step.spec().right())) {
      return;
    }
    Estimate ofLeft =
        Estimate.of(left, step.spec().left(), step.spec().condition(), Sampler.FEW_PLACES, conf);
    Estimate ofRight =
        Estimate.of(
            step.right(), step.spec().right(), step.spec().condition(), Sampler.FEW_PLACES, conf);
    Estimate build = buildSide(step, ofLeft, ofRight).pick(ofLeft, ofRight);
    // A filter that the few places did not pass says little of the rest.
    boolean isTelling = build.exact() || build.sampledRows() >= TELLING_ROWS;
    if (isTelling && build.heapBytes() <= capacity.broadcastBudget() / 2) {
      estimates.put(step.spec().left(), ofLeft);
      estimates.put(step.spec().right(), ofRight);
    }
  }

  private Estimate estimate(SourceTable table, JoinSpec spec, Side which, MergeChoice merge)
      throws IOException {
    SideSpec side = spec.side(which);
    Estimate estimate = estimates.get(side);
    if (estimate == null) {
      // A merge needs only to know which side is the smaller.
      int places = merge.verdict() == MergeChoice.Verdict.YES ? Sampler.FEW_PLACES : Sampler.PLACES;
      estimate = Estimate.of(table, side, spec.condition(), places, conf);
      estimates.put(side, estimate);
    }
    return estimate;
  }

  private boolean mayBroadcast(Step step) {
    return !overflowed.containsKey(step.spec().step())
        && (step.options().strategy() == Strategy.BROADCAST || isAuto(step.options()));
  }

  private static boolean isAuto(JoinStep options) {
    return options.strategy() == Strategy.AUTO && !asksForShuffle(options);
  }

  public static boolean asksForShuffle(JoinStep options) {
    return options.reducers().isPresent()
        || options.bloom() == Toggle.ON
        || options.skew() == Toggle.ON
        || options.keyOrder();
  }

  private Side buildSide(Step step, Estimate left, Estimate right) {
    long budget = capacity.broadcastBudget();
    // Near a tie the right side is held, which lets later steps share the pass.
    boolean leftIsBetter =
        right.heapBytes() > Math.max(2 * left.heapBytes(), Math.min(1 << 20, budget))
            || (right.heapBytes() > budget && left.heapBytes() < right.heapBytes());
    return step.spec()
        .condition()
        .buildSide()
        .orElse(leftIsBetter && !step.options().keyOrder() ? Side.LEFT : Side.RIGHT);
  }

  private StepPlan plan(Step step, Estimate left, Estimate right, MergeChoice byFiles) {
    JoinStep options = step.options();
    JoinSpec spec = step.spec();
    Side smaller = buildSide(step, left, right);
    long budget = capacity.broadcastBudget();
    Estimate build = smaller.pick(left, right);
    boolean auto = isAuto(options);
    boolean fits = mayBroadcast(step) && build.heapBytes() <= budget;
    List<Message> reasons = new ArrayList<>();
    MergeChoice merge = byFiles.given(fits);
    if (merge.verdict() == MergeChoice.Verdict.YES) {
      merge.reason().ifPresent(reasons::add);
      return new StepPlan(spec, Strategy.MERGE, smaller, left, right, null, List.of(), reasons);
    }
    if (fits || options.strategy() == Strategy.BROADCAST) {
      reasons.add(Message.plain((auto ? "" : "as asked; ") + fits(smaller, build, budget)));
      merge.reason().ifPresent(reasons::add);
      return new StepPlan(spec, Strategy.BROADCAST, smaller, left, right, null, List.of(), reasons);
    }
    reasons.add(
        Message.plain(
            overflowed.getOrDefault(
                spec.step(),
                auto
                    ? "even " + fits(smaller, build, budget)
                    : options.strategy() == Strategy.AUTO
                        ? "an option asks for a shuffle"
                        : "as asked")));
    merge.reason().ifPresent(reasons::add);
    StepPlan.Shuffling shuffle =
        new ShufflePlanner(options, spec, capacity, build, smaller.pick(right, left), reasons)
            .plan();
    return new StepPlan(
        spec, Strategy.REPARTITION, smaller, left, right, shuffle, List.of(), reasons);
  }

  private static String fits(Side side, Estimate estimate, long budget) {
    return "the "
        + Display.of(side)
        + " table needs about "
        + Display.size(estimate.heapBytes())
        + " of the "
        + Display.size(budget)
        + " that a broadcast may use";
  }
}
