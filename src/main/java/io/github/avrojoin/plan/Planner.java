package io.github.avrojoin.plan;

import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.Side;
import io.github.avrojoin.match.SideRules;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.spec.Toggle;
import io.github.avrojoin.table.Sampler;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Chooses the strategy of each step from a bounded sample of its tables and the memory at hand. */
public final class Planner {
  private final List<JoinStep> steps;
  private final List<JoinRules> rules;
  private final List<SourceTable> tables;
  private final Capacity capacity;
  private final Configuration conf;
  private final IdentityHashMap<SideRules, Estimate> estimates = new IdentityHashMap<>();
  private final Map<Integer, String> overflowed = new HashMap<>();
  private final MergeChoice firstMerge;

  /** {@code tables} holds the first table, then that of each step. */
  public Planner(
      List<JoinStep> steps,
      List<JoinRules> rules,
      List<SourceTable> tables,
      Capacity capacity,
      Configuration conf) {
    this.steps = steps;
    this.rules = rules;
    this.tables = tables;
    this.capacity = capacity;
    this.conf = conf;
    if (steps.get(0).strategy() == Strategy.MERGE) {
      firstMerge = MergeChoice.asked(tables.get(0), tables.get(1));
    } else if (isAuto(steps.get(0))) {
      firstMerge = MergeChoice.weigh(rules.get(0), tables.get(0), tables.get(1), capacity);
    } else {
      firstMerge = MergeChoice.NONE;
    }
  }

  /** Rules out broadcasting a step's table, which turned out larger than its estimate. */
  public void ruleOutBroadcast(int step, String reason) {
    overflowed.put(step, reason);
  }

  /** Samples the table of one side of a step. */
  public Estimate estimate(SourceTable table, int step, Side side) throws IOException {
    SideRules read = rules.get(step).side(side);
    Estimate estimate = estimates.get(read);
    if (estimate == null) {
      // A merge needs only to know which side is the smaller.
      int places =
          merge(step).verdict() == MergeChoice.Verdict.YES ? Sampler.FEW_PLACES : Sampler.PLACES;
      estimate = Estimate.of(table, read, places, conf);
      estimates.put(read, estimate);
    }
    return estimate;
  }

  /**
   * Refuses a forced merge that cannot be done. A step after the first has no bucketed left side.
   */
  public static void check(JoinStep step, JoinRules rules, List<SourceTable> tables) {
    if (step.strategy() == Strategy.MERGE) {
      Optional<Message> obstacle =
          rules.step() > 0
              ? Optional.of(Message.plain("the result of the steps before is not in buckets"))
              : MergeCheck.obstacle(rules, tables.get(0), tables.get(1));
      if (obstacle.isPresent()) {
        throw Problem.invalid(Message.of("--strategy merge cannot be used: {}.", obstacle.get()))
            .within("joins", String.valueOf(rules.step()), "strategy");
      }
    }
  }

  /**
   * The plan of the step that starts a job, followed by those of the steps that run in the same map
   * pass.
   */
  public List<StepPlan> planPass(int first, Estimate left) throws IOException {
    List<StepPlan> pass = new ArrayList<>();
    long budget = capacity.broadcastBudget();
    for (int index = first; index < steps.size(); index++) {
      Estimate right = estimate(tables.get(index + 1), index, Side.RIGHT);
      StepPlan plan = plan(steps.get(index), rules.get(index), left, right);
      if (!pass.isEmpty()) {
        if (!pass.get(pass.size() - 1).canFeedNext()
            || !mayBroadcast(steps.get(index), index)
            || right.heapBytes() > budget) {
          break;
        }
        plan =
            new StepPlan(
                rules.get(index),
                Strategy.BROADCAST,
                Side.RIGHT,
                left,
                right,
                null,
                List.of(
                    Message.plain(fits(Side.RIGHT, right, budget)),
                    Message.of(
                        "runs in the same map pass as the step before, with no files between")));
      }
      pass.add(plan);
      budget -= plan.estimate(plan.built()).heapBytes();
      left = left.joinedWith(right);
    }
    return pass;
  }

  private boolean mayBroadcast(JoinStep step, int index) {
    return !overflowed.containsKey(index)
        && (step.strategy() == Strategy.BROADCAST || isAuto(step));
  }

  private MergeChoice merge(int step) {
    return step == 0 ? firstMerge : MergeChoice.NONE;
  }

  private static boolean isAuto(JoinStep step) {
    return step.strategy() == Strategy.AUTO && !asksForShuffle(step);
  }

  private static boolean asksForShuffle(JoinStep step) {
    return step.reducers().isPresent()
        || step.bloom() == Toggle.ON
        || step.skew() == Toggle.ON
        || step.keyOrder();
  }

  private StepPlan plan(JoinStep step, JoinRules rules, Estimate left, Estimate right) {
    // Near a tie the right side is held, which lets later steps share the pass.
    Side smaller =
        rules.isAsOf()
                || step.keyOrder()
                || right.heapBytes()
                    <= Math.max(2 * left.heapBytes(), Math.min(1 << 20, capacity.broadcastBudget()))
            ? Side.RIGHT
            : Side.LEFT;
    long budget = capacity.broadcastBudget();
    if (!rules.isAsOf()
        && !step.keyOrder()
        && right.heapBytes() > budget
        && left.heapBytes() < right.heapBytes()) {
      smaller = Side.LEFT;
    }
    Estimate built = smaller.pick(left, right);
    boolean auto = isAuto(step);
    boolean fits = mayBroadcast(step, rules.step()) && built.heapBytes() <= budget;
    List<Message> reasons = new ArrayList<>();
    MergeChoice merge = merge(rules.step()).given(fits);
    if (merge.verdict() == MergeChoice.Verdict.YES) {
      merge.reason().ifPresent(reasons::add);
      return new StepPlan(rules, Strategy.MERGE, smaller, left, right, null, reasons);
    }
    if (fits || step.strategy() == Strategy.BROADCAST) {
      reasons.add(Message.plain((auto ? "" : "as asked; ") + fits(smaller, built, budget)));
      merge.reason().ifPresent(reasons::add);
      return new StepPlan(rules, Strategy.BROADCAST, smaller, left, right, null, reasons);
    }
    reasons.add(
        Message.plain(
            overflowed.getOrDefault(
                rules.step(),
                auto
                    ? "even " + fits(smaller, built, budget)
                    : step.strategy() == Strategy.AUTO
                        ? "an option asks for a shuffle"
                        : "as asked")));
    merge.reason().ifPresent(reasons::add);
    StepPlan.Shuffling shuffle =
        new ShufflePlanner(step, rules, capacity, built, smaller.pick(right, left), reasons).plan();
    return new StepPlan(rules, Strategy.REPARTITION, smaller, left, right, shuffle, reasons);
  }

  private static String fits(Side side, Estimate estimate, long budget) {
    return "the "
        + Words.of(side)
        + " table needs about "
        + Words.size(estimate.heapBytes())
        + " of the "
        + Words.size(budget)
        + " that a broadcast may use";
  }
}
