package io.github.avrojoin.strategy;

import io.github.avrojoin.job.Channel;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Rows;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.Extractor;
import io.github.avrojoin.match.Findings;
import io.github.avrojoin.match.HotKeys;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.KeyedSink;
import io.github.avrojoin.match.Outcomes;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.RowSink;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One step of a join within one task: it sends the outcomes to the task's channels, and their
 * counts to its notes.
 */
public final class StepTask {
  /** Hadoop allows a job 120 counters. */
  private static final int STEPS_WITH_COUNTERS = 8;

  public final Outcomes outcomes;
  private final Task task;
  private final JoinRules rules;
  private final Map<Side, Extractor> extractors = new EnumMap<>(Side.class);

  private long rowsFromStepBefore;

  public StepTask(
      Task task,
      JoinRules rules,
      HotKeys hot,
      RowSink result,
      Function<Side, KeyedSink> strayKeys) {
    this.task = task;
    this.rules = rules;
    outcomes =
        new Outcomes(
            rules,
            hot,
            new Outcomes.Sinks(
                result,
                side -> task.outputs().channel(Channel.unmatched(rules.step(), side)),
                strayKeys));
  }

  /** For a task that sees all the rows of each of its keys together. */
  public static StepTask grouped(Task task, JoinRules rules) {
    return new StepTask(
        task,
        rules,
        HotKeys.NONE,
        task.outputs().result(),
        side ->
            (key, row) -> {
              throw new IllegalStateException("a stray key among grouped rows");
            });
  }

  public Extractor extractor(Side side) {
    return extractors.computeIfAbsent(side, absent -> new Extractor(rules.side(side)));
  }

  /** Hands each row of a piece to {@code sink}, but those with a null key, which go no further. */
  public void read(Piece piece, KeyedSink sink) throws IOException {
    Side side = piece.input().side();
    Extractor extractor = extractor(side);
    Rows rows = task.open(piece);
    for (Row row = rows.next(); row != null; row = rows.next()) {
      accept(side, extractor, row, sink);
    }
  }

  /** Takes the rows that the step before makes as this one's left side. */
  public RowSink leftInput(KeyedSink sink) {
    Extractor extractor = extractor(Side.LEFT);
    Row row = new Row(rules.left().input());
    return bytes -> {
      rowsFromStepBefore++;
      accept(Side.LEFT, extractor, row.wrap(bytes), sink);
    };
  }

  private void accept(Side side, Extractor extractor, Row row, KeyedSink sink) throws IOException {
    if (extractor.readKey(row)) {
      sink.accept(extractor.key(), extractor.payload(row));
    } else {
      outcomes.nullKey(side, extractor.payload(row));
    }
  }

  public void finish() {
    extractors.values().forEach(extractor -> outcomes.findings().order().merge(extractor.order()));
    task.notes().read(Pass.input(rules, Side.LEFT), new Notes.Reading(rowsFromStepBefore, 0, 0));
    task.notes().add(new JoinCounters.Stats(rules.step()), outcomes.findings());
    for (Side side :
        rules.step() < STEPS_WITH_COUNTERS ? List.of(Side.values()) : List.<Side>of()) {
      String prefix = "join " + (rules.step() + 1) + ": " + Words.of(side) + " rows ";
      Findings.OfSide counts = outcomes.findings().side(side);
      task.counter(prefix + "matched", counts.matched());
      task.counter(prefix + "unmatched", counts.unmatched());
      task.counter(prefix + "with a null key", counts.nullKeys());
    }
  }
}
