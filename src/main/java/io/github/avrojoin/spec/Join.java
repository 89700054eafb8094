package io.github.avrojoin.spec;

import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/**
 * A first table, the steps that join more tables to it, and what then becomes of the result. With
 * no steps, it is a conversion.
 *
 * <p>The result is shaped in this order, whichever order the methods are called in: add, filter,
 * latest, group, select, drop, distinct, sort, limit, output schema.
 *
 * <p>Immutable: each {@code with} method returns a changed copy, and an accessor reads each option.
 */
public final class Join {
  private static final Options.Key<Table> FROM = new Options.Key<>("from");
  private static final Options.Key<List<JoinStep>> STEPS = new Options.Key<>("steps");
  private static final Options.Key<List<Selected>> SELECT = new Options.Key<>("select");
  private static final Options.Key<List<String>> DROP = new Options.Key<>("drop");

  private static final Options.Key<List<NamedExpression>> ADD = new Options.Key<>("add");
  private static final Options.Key<List<String>> FILTER = new Options.Key<>("filter");
  private static final Options.Key<List<String>> LATEST = new Options.Key<>("latest");
  private static final Options.Key<List<String>> PER = new Options.Key<>("per");
  private static final Options.Key<List<String>> GROUP_BY = new Options.Key<>("groupBy");
  private static final Options.Key<List<NamedExpression>> AGG = new Options.Key<>("agg");
  private static final Options.Key<Boolean> DISTINCT = new Options.Key<>("distinct");
  private static final Options.Key<List<String>> SORT_BY = new Options.Key<>("sortBy");
  private static final Options.Key<Long> LIMIT = new Options.Key<>("limit");
  private static final Options.Key<Schema> OUTPUT_SCHEMA = new Options.Key<>("outputSchema");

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

  /**
   * Adds a column to those that the result is cut down to. By default it has all. {@code a.b} is a
   * field of a record, and {@code a.*} all the fields of a record or the columns of a table.
   */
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

  /** Adds a last column, or gives the column of this name a new value. Later ones see it. */
  public Join withAdd(String name, String expression) {
    return with(ADD, Options.plus(add(), new NamedExpression(name, expression)));
  }

  public List<NamedExpression> add() {
    return options.get(ADD).orElse(List.of());
  }

  /** Keeps only the rows for which an SQL expression is true. All must be. */
  public Join withFilter(String expression) {
    return with(FILTER, Options.plus(filter(), expression));
  }

  public List<String> filter() {
    return options.get(FILTER).orElse(List.of());
  }

  /**
   * In a conversion, keeps the row of each {@link #withPer} key that is greatest in these columns.
   */
  public Join withLatest(List<String> columns) {
    return with(LATEST, List.copyOf(columns));
  }

  public List<String> latest() {
    return options.get(LATEST).orElse(List.of());
  }

  /** The key that {@link #withLatest} goes by. */
  public Join withPer(List<String> keys) {
    return with(PER, List.copyOf(keys));
  }

  public List<String> per() {
    return options.get(PER).orElse(List.of());
  }

  /** Gives one row for each value of these columns. */
  public Join withGroupBy(List<String> columns) {
    return with(GROUP_BY, List.copyOf(columns));
  }

  public List<String> groupBy() {
    return options.get(GROUP_BY).orElse(List.of());
  }

  /**
   * Adds a total of each group, or of all rows, such as {@code count(*)} or {@code sum(cents) /
   * 100}.
   */
  public Join withAgg(String name, String aggregate) {
    return with(AGG, Options.plus(agg(), new NamedExpression(name, aggregate)));
  }

  public List<NamedExpression> agg() {
    return options.get(AGG).orElse(List.of());
  }

  /** Keeps one of each equal row. */
  public Join withDistinct() {
    return with(DISTINCT, true);
  }

  public boolean distinct() {
    return options.get(DISTINCT).orElse(false);
  }

  /**
   * Sorts the result, with nulls last. Each column may be followed by {@code asc} or {@code desc}.
   */
  public Join withSortBy(List<String> columns) {
    return with(SORT_BY, List.copyOf(columns));
  }

  public List<String> sortBy() {
    return options.get(SORT_BY).orElse(List.of());
  }

  /** Keeps only so many rows: the first, if they are sorted. */
  public Join withLimit(long rows) {
    return with(LIMIT, Options.atLeast(0, rows, "Join.withLimit"));
  }

  public Optional<Long> limit() {
    return options.get(LIMIT);
  }

  /** Gives the result exactly this schema. Fields are filled by name, alias or default. */
  public Join withOutputSchema(Schema schema) {
    return with(OUTPUT_SCHEMA, schema);
  }

  public Optional<Schema> outputSchema() {
    return options.get(OUTPUT_SCHEMA);
  }

  private <T> Join with(Options.Key<T> key, T value) {
    return new Join(options.with(key, value));
  }

  @Override
  public String toString() {
    return "Join" + options;
  }
}
