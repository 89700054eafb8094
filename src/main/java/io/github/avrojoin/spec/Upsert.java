package io.github.avrojoin.spec;

import java.util.List;
import java.util.Optional;

/**
 * Changes to apply to a table: each replaces the row of its key, is inserted, or deletes.
 *
 * <p>Immutable: each {@code with} method returns a changed copy, and an accessor reads each option.
 */
public final class Upsert {
  private static final Options.Key<Table> BASE = new Options.Key<>("base");
  private static final Options.Key<JoinStep> STEP = new Options.Key<>("step");
  private static final Options.Key<List<String>> ORDER_BY = new Options.Key<>("orderBy");
  private static final Options.Key<String> DELETE_WHEN = new Options.Key<>("deleteWhen");
  private static final Options.Key<List<String>> ADD_COLUMNS = new Options.Key<>("addColumns");
  private static final Options.Key<List<String>> IGNORE = new Options.Key<>("ignore");
  private static final Options.Key<Absent> ABSENT = new Options.Key<>("absent");

  private static final Options.Key<Boolean> DELETE_MISSING = new Options.Key<>("deleteMissing");
  private static final Options.Key<History> HISTORY = new Options.Key<>("history");
  private static final Options.Key<String> AT = new Options.Key<>("at");

  /**
   * The columns of the base that say when each version of a key held.
   *
   * @param from its start
   * @param to its end, which is null for the current version
   */
  public record History(String from, String to) {}

  private final Options options;

  private Upsert(Options options) {
    this.options = options;
  }

  /**
   * Applies changes to a base.
   *
   * @param step has the table of changes and the keys, and may have ways to match them, and a plan
   */
  public static Upsert of(Table base, JoinStep step) {
    return new Upsert(Options.NONE.with(BASE, base).with(STEP, step));
  }

  public Table base() {
    return options.get(BASE).orElseThrow();
  }

  public JoinStep step() {
    return options.get(STEP).orElseThrow();
  }

  /**
   * Lets the change of each key win that is greatest in these columns, unless its row is greater.
   */
  public Upsert withOrderBy(List<String> columns) {
    return with(ORDER_BY, List.copyOf(columns));
  }

  public List<String> orderBy() {
    return options.get(ORDER_BY).orElse(List.of());
  }

  /** Deletes the row of a key if this SQL expression is true for its winning change. */
  public Upsert withDeleteWhen(String expression) {
    return with(DELETE_WHEN, expression);
  }

  public Optional<String> deleteWhen() {
    return options.get(DELETE_WHEN);
  }

  /** Takes these columns of the changes into the result, where the base lacks them. */
  public Upsert withAddColumns(List<String> columns) {
    return with(ADD_COLUMNS, List.copyOf(columns));
  }

  public List<String> addColumns() {
    return options.get(ADD_COLUMNS).orElse(List.of());
  }

  /** Leaves out these columns of the changes. */
  public Upsert withIgnore(List<String> columns) {
    return with(IGNORE, List.copyOf(columns));
  }

  public List<String> ignore() {
    return options.get(IGNORE).orElse(List.of());
  }

  /**
   * What a change means by a column that it leaves out. By default the job stops where null would
   * erase a value.
   */
  public Upsert withAbsent(Absent absent) {
    return with(ABSENT, absent);
  }

  public Optional<Absent> absent() {
    return options.get(ABSENT);
  }

  /** Takes the changes for the whole table, and deletes each key of the base that they lack. */
  public Upsert withDeleteMissing() {
    return with(DELETE_MISSING, true);
  }

  public boolean deleteMissing() {
    return options.get(DELETE_MISSING).orElse(false);
  }

  /** Keeps every version of a key, as a type 2 dimension does. It needs {@link #withAt}. */
  public Upsert withHistory(String from, String to) {
    return with(HISTORY, new History(from, to));
  }

  public Optional<History> history() {
    return options.get(HISTORY);
  }

  /** The time at which a change takes effect in a history, as a SQL expression over the change. */
  public Upsert withAt(String expression) {
    return with(AT, expression);
  }

  public Optional<String> at() {
    return options.get(AT);
  }

  private <T> Upsert with(Options.Key<T> key, T value) {
    return new Upsert(options.with(key, value));
  }

  @Override
  public String toString() {
    return "Upsert" + options;
  }
}
