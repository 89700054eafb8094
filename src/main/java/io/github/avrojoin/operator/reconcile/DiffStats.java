package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Mergeable;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.spec.Report;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a diff has found. It keeps the same samples however its rows are divided among tasks. */
public final class DiffStats implements Mergeable<DiffStats> {
  private static final long serialVersionUID = 1L;
  private static final int SAMPLES = 3;
  private static final int LONGEST_SAMPLE = 200;
  private static final int LONGEST_HINTED = 10_000;

  /** Its key among a task's statistics. */
  public enum Id implements TaskStats.Statistic<DiffStats> {
    DIFF
  }

  private record Sample(String key, @Nullable String old, @Nullable String fresh)
      implements Serializable {}

  private static final class ColumnStats implements Serializable {
    private static final long serialVersionUID = 1L;

    long cells;
    boolean losesZeros;

    /** Those that all its changes so far have. */
    final EnumSet<Likeness> likenesses = EnumSet.allOf(Likeness.class);

    final TreeMap<Key, Sample> samples = new TreeMap<>();

    void keep(Key key, Sample sample) {
      samples.put(key, sample);
      if (samples.size() > SAMPLES) {
        samples.pollLastEntry();
      }
    }
  }

  long same;
  long added;
  long removed;
  long changed;
  private final TreeMap<String, ColumnStats> columns = new TreeMap<>();

  /** Counts a changed cell. {@code key} gives its row's, as it is shown. */
  void changedCell(
      ComparedColumn column, ByteSlice key, @Nullable ByteSlice old, @Nullable ByteSlice fresh) {
    ColumnStats stats = columns.computeIfAbsent(column.name(), absent -> new ColumnStats());
    stats.cells++;
    if (old == null || fresh == null || old.length() > LONGEST_HINTED) {
      stats.likenesses.clear();
    } else {
      stats.likenesses.removeIf(likeness -> !likeness.holds(column, old, fresh));
      stats.losesZeros = stats.losesZeros || Likeness.losesZeros(old, fresh);
    }
    // Shorter keys first, which puts whole numbers in order.
    ByteBuilder rank = new ByteBuilder(key.length() + Long.BYTES);
    rank.addBigEndian(key.length(), Integer.BYTES);
    key.copyTo(rank);
    if (stats.samples.size() < SAMPLES || !stats.samples.lastKey().isBefore(rank.slice())) {
      stats.keep(
          new Key(rank.slice()),
          new Sample(
              shown(key), old == null ? null : shown(old), fresh == null ? null : shown(fresh)));
    }
  }

  private static String shown(ByteSlice text) {
    return Display.cut(text.toString(), LONGEST_SAMPLE);
  }

  @Override
  public void merge(DiffStats other) {
    same += other.same;
    added += other.added;
    removed += other.removed;
    changed += other.changed;
    other.columns.forEach(
        (name, theirs) -> {
          ColumnStats own = columns.computeIfAbsent(name, absent -> new ColumnStats());
          own.cells += theirs.cells;
          own.losesZeros |= theirs.losesZeros;
          own.likenesses.retainAll(theirs.likenesses);
          theirs.samples.forEach(own::keep);
        });
  }

  public Report.Differences report(List<String> onlyOld, List<String> onlyNew) {
    List<Report.ChangedColumn> changedColumns =
        columns.entrySet().stream()
            .map(
                column ->
                    new Report.ChangedColumn(
                        column.getKey(),
                        column.getValue().cells,
                        column.getValue().samples.values().stream()
                            .map(
                                sample ->
                                    new Report.ChangedCell(
                                        sample.key,
                                        Optional.ofNullable(sample.old),
                                        Optional.ofNullable(sample.fresh)))
                            .toList()))
            .sorted(Comparator.comparingLong(Report.ChangedColumn::cells).reversed())
            .toList();
    return new Report.Differences(same, added, removed, changed, changedColumns, onlyOld, onlyNew);
  }

  /**
   * One for each column whose cells have changed only in appearance. None names an option that
   * would hide a lost leading zero.
   */
  public List<Message> hints(boolean allowsInferring) {
    boolean mayInfer =
        allowsInferring && columns.values().stream().noneMatch(stats -> stats.losesZeros);
    List<Message> hints = new ArrayList<>();
    columns.forEach(
        (name, stats) ->
            stats.likenesses.stream()
                .findFirst()
                .ifPresent(
                    likeness ->
                        hints.add(
                            stats.losesZeros
                                ? Message.of(
                                    "The changed cells of {} are the same numbers, but one table"
                                        + " lacks leading zeros that the other has. If they are"
                                        + " codes, it has lost them.",
                                    Display.quote(name))
                                : likeness.hint(name, mayInfer))));
    return hints;
  }
}
