package io.github.avrojoin.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A comparison of two tables. Columns pair by name, and values compare as keys do.
 *
 * <p>Immutable: each {@code with} method returns a changed copy, and an accessor reads each option.
 */
public final class Diff {
  private static final Options.Key<Table> OLD = new Options.Key<>("old");
  private static final Options.Key<JoinStep> STEP = new Options.Key<>("step");
  private static final Options.Key<Boolean> ROWS = new Options.Key<>("rows");
  private static final Options.Key<List<String>> IGNORE = new Options.Key<>("ignore");
  private static final Options.Key<String> TOLERANCE = new Options.Key<>("tolerance");
  private static final Options.Key<Map<String, String>> TOLERANCES =
      new Options.Key<>("tolerances");
  private static final Options.Key<Boolean> EXPECT_SAME = new Options.Key<>("expectSame");

  private final Options options;

  private Diff(Options options) {
    this.options = options;
  }

  /**
   * Compares an old table with a new one.
   *
   * @param step has the new table, and may have keys, ways to match them, and a plan. With no keys,
   *     whole rows are compared, copy for copy.
   */
  public static Diff of(Table old, JoinStep step) {
    return new Diff(Options.NONE.with(OLD, old).with(STEP, step));
  }

  public Table old() {
    return options.get(OLD).orElseThrow();
  }

  public JoinStep step() {
    return options.get(STEP).orElseThrow();
  }

  /** Gives whole rows, instead of a row for each changed cell. */
  public Diff withRows() {
    return with(ROWS, true);
  }

  public boolean rows() {
    return options.get(ROWS).orElse(false);
  }

  /** Leaves these columns out of the comparison. */
  public Diff withIgnore(List<String> columns) {
    return with(IGNORE, List.copyOf(columns));
  }

  public List<String> ignore() {
    return options.get(IGNORE).orElse(List.of());
  }

  /**
   * Takes numbers as equal that are this close: an amount such as {@code 0.01}, or {@code 2%} of
   * the old value.
   */
  public Diff withTolerance(String amount) {
    return with(TOLERANCE, amount);
  }

  /** The same for one column. */
  public Diff withTolerance(String column, String amount) {
    Map<String, String> amounts = new LinkedHashMap<>(tolerances());
    amounts.put(column, amount);
    return with(TOLERANCES, Collections.unmodifiableMap(amounts));
  }

  public Optional<String> tolerance() {
    return options.get(TOLERANCE);
  }

  /** The tolerances of single columns. */
  public Map<String, String> tolerances() {
    return options.get(TOLERANCES).orElse(Map.of());
  }

  /**
   * Fails with an {@link ExpectationException} if the tables differ. The output is written all the
   * same.
   */
  public Diff withExpectSame() {
    return with(EXPECT_SAME, true);
  }

  public boolean expectSame() {
    return options.get(EXPECT_SAME).orElse(false);
  }

  private <T> Diff with(Options.Key<T> key, T value) {
    return new Diff(options.with(key, value));
  }

  @Override
  public String toString() {
    return "Diff" + options;
  }
}
