package io.github.avrojoin.mapreduce.strategy;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.planner.physical.StepPlan;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.storage.output.Sink;
import io.github.avrojoin.storage.table.SourceTable;
import java.util.List;

/**
 * One pass over a left table. Only a broadcast takes more than one step in it.
 *
 * @param rights the right table of each step
 */
public record JoinPass(
    List<StepPlan> steps,
    JoinStep firstOptions,
    SourceTable left,
    List<SourceTable> rights,
    Sink sink,
    JobRunner runner) {
  static InputId input(JoinSpec spec, Side side) {
    return new InputId(spec.step(), side);
  }

  StepPlan first() {
    return steps.get(0);
  }

  SourceTable table(Side side) {
    return side.pick(left, rights.get(0));
  }

  /** A job that reads both tables of the first step, and writes to the sink. */
  JobRequest job(String how, TaskLogic logic) {
    JoinSpec spec = first().spec();
    return new JobRequest(describe(how), logic)
        .reading(input(spec, Side.LEFT), left)
        .reading(input(spec, Side.RIGHT), rights.get(0))
        .writing(sink);
  }

  String describe(String how) {
    return "join "
        + left.name()
        + " with "
        + rights.stream().map(SourceTable::name).collect(joining(", "))
        + " by "
        + how;
  }
}
