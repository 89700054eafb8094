package io.github.avrojoin.spec;

import java.util.List;
import java.util.Optional;

/**
 * One more table to join with what came before it, which is the left side.
 *
 * <p>Immutable: each {@code with} method returns a changed copy, and an accessor reads each option.
 */
public final class JoinStep {
  private static final Options.Key<Table> TABLE = new Options.Key<>("table");
  private static final Options.Key<List<ColumnPair>> KEYS = new Options.Key<>("keys");
  private static final Options.Key<ColumnPair> AS_OF = new Options.Key<>("asOf");
  private static final Options.Key<Combiner<?, ?, ?>> COMBINER = new Options.Key<>("combiner");
  private static final Options.Key<JoinType> TYPE = new Options.Key<>("type");
  private static final Options.Key<String> SUFFIX = new Options.Key<>("suffix");
  private static final Options.Key<String> INDICATOR = new Options.Key<>("indicator");
  private static final Options.Key<Boolean> NULLS_MATCH = new Options.Key<>("nullsMatch");
  private static final Options.Key<Boolean> TRIM_KEYS = new Options.Key<>("trimKeys");
  private static final Options.Key<Boolean> IGNORE_CASE = new Options.Key<>("ignoreCase");
  private static final Options.Key<Boolean> NUMERIC_KEYS = new Options.Key<>("numericKeys");
  private static final Options.Key<String> TOLERANCE = new Options.Key<>("tolerance");
  private static final Options.Key<Cardinality> EXPECT = new Options.Key<>("expect");
  private static final Options.Key<Sides> EXPECT_MATCHED = new Options.Key<>("expectMatched");
  private static final Options.Key<Double> LEFT_PERCENT = new Options.Key<>("leftPercent");
  private static final Options.Key<Double> RIGHT_PERCENT = new Options.Key<>("rightPercent");
  private static final Options.Key<String> LEFT_UNMATCHED = new Options.Key<>("leftUnmatched");
  private static final Options.Key<String> RIGHT_UNMATCHED = new Options.Key<>("rightUnmatched");
  private static final Options.Key<Strategy> STRATEGY = new Options.Key<>("strategy");
  private static final Options.Key<Toggle> BLOOM = new Options.Key<>("bloom");
  private static final Options.Key<Toggle> SKEW = new Options.Key<>("skew");
  private static final Options.Key<Integer> REDUCERS = new Options.Key<>("reducers");
  private static final Options.Key<Boolean> KEY_ORDER = new Options.Key<>("keyOrder");
  private static final Options.Key<Boolean> NORMALIZE_KEYS = new Options.Key<>("normalizeKeys");

  private static final Options.Key<Between> BETWEEN = new Options.Key<>("between");
  private static final Options.Key<Bounds> BOUNDS = new Options.Key<>("bounds");
  private static final Options.Key<Direction> DIRECTION = new Options.Key<>("direction");
  private static final Options.Key<ColumnPair> SIMILAR = new Options.Key<>("similar");
  private static final Options.Key<Double> MIN_SIMILARITY = new Options.Key<>("minSimilarity");
  private static final Options.Key<Boolean> BEST = new Options.Key<>("best");

  private final Options options;

  /**
   * The columns of a range join.
   *
   * @param value the left side's
   * @param from the right side's start
   * @param to the right side's end
   */
  public record Between(String value, String from, String to) {}

  private JoinStep(Options options) {
    this.options = options;
  }

  /**
   * A step that brings in this table as its right side. It needs a key, a time, a range or similar
   * texts.
   */
  public static JoinStep of(Table right) {
    return new JoinStep(Options.NONE.with(TABLE, right));
  }

  public Table table() {
    return options.get(TABLE).orElseThrow();
  }

  /** Adds a key that has the same name on both sides. */
  public JoinStep on(String column) {
    return on(column, column);
  }

  /** Adds a key. A dotted path reaches into a nested record. */
  public JoinStep on(String left, String right) {
    return with(KEYS, Options.plus(keys(), new ColumnPair(left, right)));
  }

  public List<ColumnPair> keys() {
    return options.get(KEYS).orElse(List.of());
  }

  /** Gives each left row the right row of its key with the latest time not after its own. */
  public JoinStep withAsOf(String leftTime, String rightTime) {
    return with(AS_OF, new ColumnPair(leftTime, rightTime));
  }

  public Optional<ColumnPair> asOf() {
    return options.get(AS_OF);
  }

  /** Where an as-of join looks. Backward by default. */
  public JoinStep withDirection(Direction direction) {
    return with(DIRECTION, direction);
  }

  public Optional<Direction> direction() {
    return options.get(DIRECTION);
  }

  /**
   * Gives each left row every right row of its key whose range holds its value. A null bound is
   * open.
   */
  public JoinStep withBetween(String value, String from, String to) {
    return with(BETWEEN, new Between(value, from, to));
  }

  public Optional<Between> between() {
    return options.get(BETWEEN);
  }

  /** Which ends belong to a range. By default only the start does. */
  public JoinStep withBounds(Bounds bounds) {
    return with(BOUNDS, bounds);
  }

  public Optional<Bounds> bounds() {
    return options.get(BOUNDS);
  }

  /**
   * Gives each left row every right row of its key whose text is similar enough, by their trigrams
   * as PostgreSQL's pg_trgm has them. Pairs gain a column {@code similarity}.
   */
  public JoinStep withSimilar(String leftText, String rightText) {
    return with(SIMILAR, new ColumnPair(leftText, rightText));
  }

  public Optional<ColumnPair> similar() {
    return options.get(SIMILAR);
  }

  /** The least similarity at which texts meet: above 0, and up to 1. By default 0.5. */
  public JoinStep withMinSimilarity(double least) {
    if (!(least > 0 && least <= 1)) {
      throw new InvalidRequestException(
          "JoinStep.withMinSimilarity needs a number above 0, up to 1, not " + least + ".");
    }
    return with(MIN_SIMILARITY, least);
  }

  public Optional<Double> minSimilarity() {
    return options.get(MIN_SIMILARITY);
  }

  /** A left row keeps only its most similar partners, all of them if they tie. */
  public JoinStep withBest() {
    return with(BEST, true);
  }

  public boolean best() {
    return options.get(BEST).orElse(false);
  }

  /** Builds each result row with your own function over generated classes. */
  public JoinStep withCombiner(Combiner<?, ?, ?> combiner) {
    return with(COMBINER, combiner);
  }

  public Optional<Combiner<?, ?, ?>> combiner() {
    return options.get(COMBINER);
  }

  /** Which rows come out. Inner by default. */
  public JoinStep withType(JoinType type) {
    return with(TYPE, type);
  }

  public JoinType type() {
    return options.get(TYPE).orElse(JoinType.INNER);
  }

  /**
   * Ends the name of a right column whose name is taken. By default {@code _right}, or the table's
   * name.
   */
  public JoinStep withSuffix(String suffix) {
    return with(SUFFIX, suffix);
  }

  public Optional<String> suffix() {
    return options.get(SUFFIX);
  }

  /** Adds a last column that says {@code both}, {@code left_only} or {@code right_only}. */
  public JoinStep withIndicator(String indicator) {
    return with(INDICATOR, indicator);
  }

  public Optional<String> indicator() {
    return options.get(INDICATOR);
  }

  /** Lets null keys match each other. */
  public JoinStep withNullsMatch() {
    return with(NULLS_MATCH, true);
  }

  public boolean nullsMatch() {
    return options.get(NULLS_MATCH).orElse(false);
  }

  /** Ignores spaces, byte order marks and Excel's {@code ="…"} around text keys. */
  public JoinStep withTrimKeys() {
    return with(TRIM_KEYS, true);
  }

  public boolean trimKeys() {
    return options.get(TRIM_KEYS).orElse(false);
  }

  /** Ignores the letter case of text keys. */
  public JoinStep withIgnoreCase() {
    return with(IGNORE_CASE, true);
  }

  public boolean ignoreCase() {
    return options.get(IGNORE_CASE).orElse(false);
  }

  /** Compares text keys that are numbers by value, so that 007 meets 7.0. */
  public JoinStep withNumericKeys() {
    return with(NUMERIC_KEYS, true);
  }

  public boolean numericKeys() {
    return options.get(NUMERIC_KEYS).orElse(false);
  }

  /**
   * How far off the right row of an as-of join may be: a span such as {@code 90s}, {@code 1h} or
   * {@code 7d}, or a number if the times are numbers.
   */
  public JoinStep withTolerance(String tolerance) {
    return with(TOLERANCE, tolerance);
  }

  public Optional<String> tolerance() {
    return options.get(TOLERANCE);
  }

  /** Fails with an {@link ExpectationException} if keys repeat where they must not. */
  public JoinStep withExpect(Cardinality expect) {
    return with(EXPECT, expect);
  }

  public Optional<Cardinality> expect() {
    return options.get(EXPECT);
  }

  /** Fails with an {@link ExpectationException} if a row of these sides has no partner. */
  public JoinStep withExpectMatched(Sides expectMatched) {
    return with(EXPECT_MATCHED, expectMatched).with(LEFT_PERCENT, 100.0).with(RIGHT_PERCENT, 100.0);
  }

  /**
   * Fails with an {@link ExpectationException} if a smaller share of the matched and unmatched rows
   * of one of these sides has a partner. What is expected of the other side stays.
   */
  public JoinStep withExpectMatched(Sides sides, double percent) {
    if (!(percent >= 0 && percent <= 100)) {
      throw new InvalidRequestException(
          "JoinStep.withExpectMatched needs a share from 0% to 100%.");
    }
    JoinStep step =
        with(EXPECT_MATCHED, expectMatched().orElse(sides) == sides ? sides : Sides.BOTH);
    step = sides == Sides.RIGHT ? step : step.with(LEFT_PERCENT, percent);
    return sides == Sides.LEFT ? step : step.with(RIGHT_PERCENT, percent);
  }

  /** The share that {@link #expectMatched} asks of the left side, or else of the right. */
  public double expectMatchedPercent(Sides side) {
    return options.get(side == Sides.LEFT ? LEFT_PERCENT : RIGHT_PERCENT).orElse(100.0);
  }

  public Optional<Sides> expectMatched() {
    return options.get(EXPECT_MATCHED);
  }

  /** Keeps the left rows that have no partner at this path. */
  public JoinStep withLeftUnmatched(String leftUnmatched) {
    return with(LEFT_UNMATCHED, leftUnmatched);
  }

  public Optional<String> leftUnmatched() {
    return options.get(LEFT_UNMATCHED);
  }

  /** Keeps the right rows that have no partner at this path. */
  public JoinStep withRightUnmatched(String rightUnmatched) {
    return with(RIGHT_UNMATCHED, rightUnmatched);
  }

  public Optional<String> rightUnmatched() {
    return options.get(RIGHT_UNMATCHED);
  }

  /** Forces a strategy. All give the same rows. */
  public JoinStep withStrategy(Strategy strategy) {
    return with(STRATEGY, strategy);
  }

  public Strategy strategy() {
    return options.get(STRATEGY).orElse(Strategy.AUTO);
  }

  /** Whether a filter keeps rows with no partner out of the shuffle. */
  public JoinStep withBloom(Toggle bloom) {
    return with(BLOOM, bloom);
  }

  public Toggle bloom() {
    return options.get(BLOOM).orElse(Toggle.AUTO);
  }

  /** Whether hot keys are spread over the reducers. */
  public JoinStep withSkew(Toggle skew) {
    return with(SKEW, skew);
  }

  public Toggle skew() {
    return options.get(SKEW).orElse(Toggle.AUTO);
  }

  /** The number of reducers of a repartition join. */
  public JoinStep withReducers(int reducers) {
    return with(REDUCERS, Options.atLeast(1, reducers, "JoinStep.withReducers"));
  }

  public Optional<Integer> reducers() {
    return options.get(REDUCERS);
  }

  /**
   * Writes the rows in the order of their keys, through one reducer that receives them one by one.
   * This is the classic reduce-side join: several times slower, and meant for small results.
   */
  public JoinStep withKeyOrder() {
    return with(KEY_ORDER, true);
  }

  public boolean keyOrder() {
    return options.get(KEY_ORDER).orElse(false);
  }

  /** Compares text keys in Unicode's form NFC. */
  public JoinStep withNormalizeKeys() {
    return with(NORMALIZE_KEYS, true);
  }

  public boolean normalizeKeys() {
    return options.get(NORMALIZE_KEYS).orElse(false);
  }

  private <T> JoinStep with(Options.Key<T> key, T value) {
    return new JoinStep(options.with(key, value));
  }

  @Override
  public String toString() {
    return "JoinStep" + options;
  }
}
