package io.github.avrojoin.random;

import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.sql.SQLException;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whole jobs, made from a seed, give DuckDB's rows and counts. {@code -Drandom.jobs} says how many
 * run, and {@code -Drandom.seed} is the seed of the first.
 */
class RandomJobsTest extends Sandbox {
  static LongStream seeds() {
    long first = Long.getLong("random.seed", 0);
    return LongStream.range(first, first + Long.getLong("random.jobs", 200));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void agreesWithDuckDb(long seed) throws SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.execute("set threads = 1");
      Job job = new Job(seed, this, duckDb);
      try {
        job.check(
            switch (Math.floorMod(seed, 13)) {
              case 0, 1 -> new Joins(job).convert();
              case 2, 3 -> new Joins(job).ordered();
              case 4 -> new Joins(job).chain();
              case 5 -> new Reconciling(job).diff();
              case 6 -> new Reconciling(job).upsert();
              case 7 ->
                  job.dice.percent(50)
                      ? new Reconciling(job).diff()
                      : new Reconciling(job).upsert();
              case 8 -> Pruning.job(job);
              default -> new Joins(job).equal();
            });
      } catch (Exception | AssertionError e) {
        throw new AssertionError(
            "-Drandom.seed=%d -Drandom.jobs=1 fails: %s%n%s".formatted(seed, e, job), e);
      }
    }
  }
}
