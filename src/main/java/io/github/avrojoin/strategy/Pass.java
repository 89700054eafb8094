package io.github.avrojoin.strategy;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.job.InputId;
import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Sink;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.plan.StepPlan;
import io.github.avrojoin.table.SourceTable;
import java.util.List;

/**
 * One pass over a left table. Only a broadcast takes more than one step in it.
 *
 * @param rights the right table of each step
 */
public record Pass(
    List<StepPlan> steps, SourceTable left, List<SourceTable> rights, Sink sink, JobRunner runner) {
  public static InputId input(JoinRules rules, Side side) {
    return new InputId(rules.step(), side);
  }

  public StepPlan first() {
    return steps.get(0);
  }

  public SourceTable table(Side side) {
    return side.pick(left, rights.get(0));
  }

  /** A job that reads both tables of the first step, and writes to the sink. */
  public JobRequest job(String how, Work work) {
    JoinRules rules = first().rules();
    return new JobRequest(describe(how), work)
        .reading(input(rules, Side.LEFT), left)
        .reading(input(rules, Side.RIGHT), rights.get(0))
        .writing(sink);
  }

  public String describe(String how) {
    return "join "
        + left.name()
        + " with "
        + rights.stream().map(SourceTable::name).collect(joining(", "))
        + " by "
        + how;
  }
}
