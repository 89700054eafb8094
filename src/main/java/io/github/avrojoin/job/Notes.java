package io.github.avrojoin.job;

import io.github.avrojoin.row.Mergeable;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Optional;

/** The counts and findings that tasks tell the driver. */
public final class Notes implements Mergeable<Notes> {
  private static final long serialVersionUID = 1L;

  /** What became of the rows of one input before any matching. */
  public record Reading(long rows, long rejected, long filtered) implements Serializable {
    /** The rows that went on. */
    public long kept() {
      return rows - rejected - filtered;
    }

    public Reading plus(Reading other) {
      return new Reading(rows + other.rows, rejected + other.rejected, filtered + other.filtered);
    }
  }

  private final HashMap<Integer, Reading> readings = new HashMap<>();
  private final HashMap<String, Long> counts = new HashMap<>();
  private final HashMap<String, Mergeable<?>> findings = new HashMap<>();

  public void read(int input, Reading reading) {
    readings.merge(input, reading, Reading::plus);
  }

  public Reading reading(int input) {
    return readings.getOrDefault(input, new Reading(0, 0, 0));
  }

  public void count(String name, long more) {
    counts.merge(name, more, Long::sum);
  }

  public long count(String name) {
    return counts.getOrDefault(name, 0L);
  }

  @SuppressWarnings("unchecked") // All findings of one name are of one type.
  public void add(String name, Mergeable<?> finding) {
    Mergeable<Object> earlier = (Mergeable<Object>) findings.putIfAbsent(name, finding);
    if (earlier != null) {
      earlier.merge(finding);
    }
  }

  public <T> Optional<T> find(String name, Class<T> type) {
    return Optional.ofNullable(findings.get(name)).map(type::cast);
  }

  @Override
  public void merge(Notes other) {

    other.readings.forEach(this::read);
    other.counts.forEach(this::count);
    other.findings.forEach(this::add);
  }
}
