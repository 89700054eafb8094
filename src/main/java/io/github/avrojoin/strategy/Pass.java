package io.github.avrojoin.strategy;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.job.Channel;
import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.Side;
import io.github.avrojoin.plan.StepPlan;
import io.github.avrojoin.table.SourceTable;
import java.util.List;
import java.util.Map;

/**
 * One pass over a left table. Only a broadcast takes more than one step in it.
 *
 * @param rights the right table of each step
 * @param channels where its rows go
 */
public record Pass(
    List<StepPlan> steps,
    SourceTable left,
    List<SourceTable> rights,
    Map<String, Channel> channels,
    JobRunner runner) {
  /** The number under which a run counts the rows of one side of one step. */
  public static int input(int step, Side side) {
    return 2 * step + side.branch();
  }

  static int input(JoinRules rules, Side side) {
    return input(rules.step(), side);
  }

  /** The name of a step's {@link Findings} among the notes. */
  public static String findings(JoinRules rules) {
    return "findings " + rules.step();
  }

  /** The name of the count of the rows that a reducer of a step received. */
  public static String reducerRows(JoinRules rules, int reducer) {
    return "step " + rules.step() + " reducer " + reducer;
  }

  /** The name of the count that a step has if its Bloom filter was used. */
  public static String bloomUsed(JoinRules rules) {
    return "step " + rules.step() + " bloom";
  }

  static Side sideOf(Piece piece) {
    return piece.input() % 2 == 0 ? Side.LEFT : Side.RIGHT;
  }

  StepPlan first() {
    return steps.get(0);
  }

  SourceTable table(Side side) {
    return side.pick(left, rights.get(0));
  }

  /** A job that reads both tables of the first step, and writes the pass's channels. */
  JobRequest job(String how, Work work) {
    JoinRules rules = first().rules();
    return new JobRequest(describe(how), work)
        .reading(input(rules, Side.LEFT), left)
        .reading(input(rules, Side.RIGHT), rights.get(0))
        .writing(channels);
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
