package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.row.Mergeable;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Optional;

/** The counts and statistics that tasks tell the driver, each under a key that has its type. */
public final class TaskStats implements Mergeable<TaskStats> {
  private static final long serialVersionUID = 1L;

  /** The key of a count. An enum or a record, so that it is equal to its copies. */
  public interface Counter extends Serializable {}

  /** The key of a value that adds up over the tasks. Likewise an enum or a record. */
  @SuppressWarnings("UnusedTypeParameter") // It ties a key to the type of its value.
  public interface Statistic<T extends Mergeable<T>> extends Serializable {}

  /** The rows written to a channel. */
  public record RowsWritten(String channel) implements Counter {}

  /** The counts that any job has. */
  public enum Common implements Counter {
    SHUFFLED_BYTES,
    /** The rows of the result that a transform dropped on their way out. */
    DROPPED_RESULTS,
    /** The rows that a grouping or a sort has seen to their end. */
    ROWS_TAKEN_IN
  }

  /**
   * What became of the rows of one input before any matching. The {@code unnested} came on top of
   * the {@code rows}.
   */
  public record ScanCounts(long rows, long rejected, long filtered, long unnested)
      implements Serializable {
    public ScanCounts(long rows, long rejected, long filtered) {
      this(rows, rejected, filtered, 0);
    }

    /** The rows that went on. */
    public long kept() {
      return rows + unnested - rejected - filtered;
    }

    public ScanCounts plus(ScanCounts other) {
      return new ScanCounts(
          rows + other.rows,
          rejected + other.rejected,
          filtered + other.filtered,
          unnested + other.unnested);
    }
  }

  private final HashMap<InputId, ScanCounts> scans = new HashMap<>();
  private final HashMap<Counter, Long> counts = new HashMap<>();
  private final HashMap<Statistic<?>, Mergeable<?>> statistics = new HashMap<>();

  public void read(InputId input, ScanCounts scanCounts) {
    scans.merge(input, scanCounts, ScanCounts::plus);
  }

  public ScanCounts scanCounts(InputId input) {
    return scans.getOrDefault(input, new ScanCounts(0, 0, 0));
  }

  public void count(Counter counter, long more) {
    counts.merge(counter, more, Long::sum);
  }

  public long count(Counter counter) {
    return counts.getOrDefault(counter, 0L);
  }

  public long rowsWritten(String channel) {
    return count(new RowsWritten(channel));
  }

  public <T extends Mergeable<T>> void add(Statistic<T> key, T value) {
    addAny(key, value);
  }

  @SuppressWarnings("unchecked") // Only add() stores values, and it checks their type.
  private void addAny(Statistic<?> key, Mergeable<?> value) {
    Mergeable<Object> earlier = (Mergeable<Object>) statistics.putIfAbsent(key, value);
    if (earlier != null) {
      earlier.merge(value);
    }
  }

  @SuppressWarnings("unchecked") // Likewise.
  public <T extends Mergeable<T>> Optional<T> find(Statistic<T> key) {
    return Optional.ofNullable((T) statistics.get(key));
  }

  @Override
  public void merge(TaskStats other) {
    other.scans.forEach(this::read);
    other.counts.forEach(this::count);
    other.statistics.forEach(this::addAny);
  }

  /** Gives a value and forgets it. */
  public <T extends Mergeable<T>> Optional<T> take(Statistic<T> key) {
    Optional<T> value = find(key);
    statistics.remove(key);
    return value;
  }
}
