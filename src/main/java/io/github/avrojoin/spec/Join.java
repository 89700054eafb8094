package io.github.avrojoin.spec;

import java.util.List;
import java.util.Optional;

/**
 * A join of two or more tables: a first table, then steps that apply in order.
 *
 * <p>Immutable: each {@code with} method returns a changed copy, and an accessor reads each option.
 */
public final class Join {
  private static final Options.Key<Table> FROM = new Options.Key<>("from");
  private static final Options.Key<List<JoinStep>> STEPS = new Options.Key<>("steps");
  private static final Options.Key<List<Selected>> SELECT = new Options.Key<>("select");
  private static final Options.Key<List<String>> DROP = new Options.Key<>("drop");

  private final Options options;

  private Join(Options options) {
    this.options = options;
  }

  /**
   * A column of the result.
   *
   * @param column its name before any renaming
   * @param newName its name in the result, if that is another
   */
  public record Selected(String column, Optional<String> newName) {}

  /** Starts a join with its leftmost table. */
  public static Join from(Table table) {
    return new Join(Options.NONE.with(FROM, table));
  }

  public Table first() {
    return options.get(FROM).orElseThrow();
  }

  /** Joins the result so far with one more table. */
  public Join join(JoinStep step) {
    return with(STEPS, Options.plus(steps(), step));
  }

  public List<JoinStep> steps() {
    return options.get(STEPS).orElse(List.of());
  }

  /** Adds a column to those that the result is cut down to. By default it has all. */
  public Join withSelect(String column) {
    return with(SELECT, Options.plus(select(), new Selected(column, Optional.empty())));
  }

  /** As {@link #withSelect(String)}, under a new name. */
  public Join withSelect(String column, String newName) {
    return with(SELECT, Options.plus(select(), new Selected(column, Optional.of(newName))));
  }

  public List<Selected> select() {
    return options.get(SELECT).orElse(List.of());
  }

  /** Leaves these columns out of the result. */
  public Join withDrop(List<String> drop) {
    return with(DROP, List.copyOf(drop));
  }

  public List<String> drop() {
    return options.get(DROP).orElse(List.of());
  }

  private <T> Join with(Options.Key<T> key, T value) {
    return new Join(options.with(key, value));
  }

  @Override
  public String toString() {
    return "Join" + options;
  }
}
