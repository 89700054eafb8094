package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.key.KeyHashes;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobResult;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.task.JavaSerialization;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The files of an upsert's base that hold no key of a change. They stay as they are: the join reads
 * only the others, and this accounts for their rows.
 */
public final class UntouchedFiles {
  private static final UntouchedFiles NONE =
      new UntouchedFiles(Set.of(), new TaskStats(), new JoinStats.SideStats());

  private record Stays(String file) implements TaskStats.Counter {}

  private final Set<String> names;
  private final TaskStats survey;

  /** What is known of the keys of the whole base. */
  private final JoinStats.SideStats keys;

  private UntouchedFiles(Set<String> names, TaskStats survey, JoinStats.SideStats keys) {
    this.names = names;
    this.survey = survey;
    this.keys = keys;
  }

  /**
   * Finds them among the files that {@code mayStay} names, from the key columns alone. There are
   * none if the changes' keys are too many for a task's memory.
   */
  public static UntouchedFiles find(
      JoinSpec spec,
      SourceTable base,
      SourceTable changes,
      Set<String> mayStay,
      boolean keysAreUnique,
      JobRunner runner)
      throws IOException {
    if (mayStay.isEmpty()) {
      return NONE;
    }
    KeyHashes changed = KeyHashesLogic.collect(KeyScan.of(changes, spec.right().key()), runner);
    if (changed.hasOverflowed()) {
      return NONE;
    }
    List<DataFile> unopened =
        DistantFiles.of(
                KeyScan.of(base, spec.left().key()),
                KeyScan.of(changes, spec.right().key()),
                runner)
            .stream()
            .filter(file -> mayStay.contains(file.name()))
            // A survey needs a file.
            .limit(Math.max(0, base.files().size() - 1))
            .toList();
    Set<String> skipped = unopened.stream().map(DataFile::name).collect(Collectors.toSet());
    SourceTable near =
        base.withFiles(
            base.files().stream().filter(file -> !skipped.contains(file.name())).toList());
    KeyScan scan = KeyScan.of(near, spec.left().key());
    TaskStats survey =
        runner
            .run(
                new JobRequest(
                        "find the files of " + base.name() + " that change",
                        new SurveyLogic(spec, scan.rows(), scan.key()))
                    .reading(InputId.ONLY, scan.table())
                    .sharing(
                        List.of(
                            JavaSerialization.write(
                                changed, runner.newPath("keys"), runner.conf()))))
            .stats();
    unopened.forEach(
        file ->
            survey.count(
                new SurveyLogic.InFile(SurveyLogic.Count.ROWS, file.name()),
                file.layout().summary().rows().orElseThrow()));
    Set<String> names =
        mayStay.stream()
            .filter(
                file -> survey.count(new SurveyLogic.InFile(SurveyLogic.Count.TOUCHED, file)) == 0)
            .collect(Collectors.toSet());
    if (names.isEmpty()) {
      return NONE;
    }
    JoinStats.SideStats keys =
        survey.find(new JoinCounters.Stats(spec.step())).orElseThrow().side(Side.LEFT);
    if (keysAreUnique && !survey.find(SurveyLogic.Order.OF_ALL).orElseThrow().areUnique()) {
      keys.replaceRepeats(RepeatsLogic.find(spec, Side.LEFT, near, runner));
    }
    return new UntouchedFiles(names, survey, keys);
  }

  /** Whether a file is among those that a run has {@link #addTo added to} its result. */
  public static boolean stays(DataFile file, JobResult result) {
    return result.stats().count(new Stays(file.name())) > 0;
  }

  /** The base without them. */
  public SourceTable cutFrom(SourceTable base) {
    return base.withFiles(
        base.files().stream().filter(file -> !names.contains(file.name())).toList());
  }

  /** Counts their rows as the join would have: read, without a partner, and in the result. */
  public JobResult addTo(JobResult joined, JoinSpec spec) {
    if (names.isEmpty()) {
      return joined;
    }
    TaskStats stats = joined.stats();
    names.forEach(file -> stats.count(new Stays(file), 1));
    long rows = rows();
    stats.read(JoinPass.input(spec, Side.LEFT), new TaskStats.ScanCounts(rows, 0, 0));
    stats.count(new TaskStats.RowsWritten(Channel.RESULT), rows);
    JoinStats.SideStats base =
        stats.find(new JoinCounters.Stats(spec.step())).orElseThrow().side(Side.LEFT);
    base.countUnmatched(rows);
    base.countNullKeys(total(SurveyLogic.Count.NULL_KEYS));
    base.replaceRepeats(keys);
    base.replaceUnmatchedKeys(keys);
    return joined;
  }

  /** How many rows they have. */
  public long rows() {
    return total(SurveyLogic.Count.ROWS);
  }

  private long total(SurveyLogic.Count count) {
    return names.stream()
        .mapToLong(file -> survey.count(new SurveyLogic.InFile(count, file)))
        .sum();
  }
}
