package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.operator.match.HotKeys;
import io.github.avrojoin.operator.match.IndexJoin;
import io.github.avrojoin.operator.match.JoinEmitter;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyExtractor;
import io.github.avrojoin.operator.match.KeysSink;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.output.Channel;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One step of a join within one task: it sends the rows to the task's channels, and their counts to
 * its statistics.
 */
final class JoinOperator {
  /** Hadoop allows a job 120 counters. */
  private static final int STEPS_WITH_COUNTERS = 8;

  final JoinEmitter emitter;
  private final Task task;
  private final JoinSpec spec;
  private final Map<Side, KeyExtractor> extractors = new EnumMap<>(Side.class);
  private long rowsFromStepBefore;

  JoinOperator(
      Task task,
      JoinSpec spec,
      HotKeys hot,
      BatchSink result,
      Function<Side, KeysSink> ungroupedKeys) {
    this.task = task;
    this.spec = spec;
    emitter =
        new JoinEmitter(
            spec,
            hot,
            new JoinEmitter.Sinks(
                result,
                side -> task.outputs().channel(Channel.unmatched(spec.step(), side)),
                ungroupedKeys));
  }

  /** For a task that sees all the rows of each of its keys together. */
  static JoinOperator grouped(Task task, JoinSpec spec) {
    return new JoinOperator(
        task,
        spec,
        HotKeys.NONE,
        task.outputs().result(),
        side ->
            (key, row) -> {
              throw new IllegalStateException("an ungrouped key among grouped rows");
            });
  }

  KeyExtractor extractor(Side side) {
    return extractors.computeIfAbsent(side, absent -> new KeyExtractor(spec.side(side)));
  }

  /**
   * Hands each row of a side to {@code sink} as {@code encoder} gives it, but those with a null
   * key, which go no further.
   */
  BatchSink encoding(Side side, Function<Batch, Flat> encoder, KeyedSink sink) {
    KeyExtractor extractor = extractor(side);
    Selection matchable = new Selection();
    return rows -> {
      Keys keys = extractor.keys(rows);
      sink.acceptAll(
          keys.values(), encoder.apply(extractor.payloads(rows)), keys.matchable(matchable));
      emitter.nullKeys(side, keys, extractor.payloads(rows));
    };
  }

  /** Streams the rows of a side past an index. */
  BatchSink probing(Side side, IndexJoin join) {
    KeyExtractor extractor = extractor(side);
    return rows -> join.probe(extractor.keys(rows), extractor.payloads(rows));
  }

  /** The same for the rows that the step before makes, as this one's left side. */
  BatchSink probingAfterStep(IndexJoin join) {
    BatchSink probe = probing(Side.LEFT, join);
    return rows -> {
      rowsFromStepBefore += rows.size();
      probe.accept(rows);
    };
  }

  void finish() throws IOException {
    emitter.finish(task.stats());
    extractors.values().forEach(extractor -> emitter.joinStats().order().merge(extractor.order()));
    task.stats()
        .read(JoinPass.input(spec, Side.LEFT), new TaskStats.ScanCounts(rowsFromStepBefore, 0, 0));
    for (Side side : spec.step() < STEPS_WITH_COUNTERS ? List.of(Side.values()) : List.<Side>of()) {
      String prefix = "join " + (spec.step() + 1) + ": " + Display.of(side) + " rows ";
      JoinStats.SideStats counts = emitter.joinStats().side(side);
      task.counter(prefix + "matched", counts.matched());
      task.counter(prefix + "unmatched", counts.unmatched());
      task.counter(prefix + "with a null key", counts.nullKeys());
    }
    task.stats().add(new JoinCounters.Stats(spec.step()), emitter.joinStats());
  }
}
