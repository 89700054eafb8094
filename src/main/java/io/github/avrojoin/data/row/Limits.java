package io.github.avrojoin.data.row;

import io.github.avrojoin.common.problem.Problem;

/**
 * The stated limits on input. Each is far above real use, and turns a runaway into a quick refusal.
 */
public final class Limits {
  public static final int TEXT_ROW_BYTES = 16 << 20;
  public static final int COLUMNS = 20_000;
  public static final int NESTING = 500;
  public static final int AVRO_BLOCK_BYTES = 1 << 30;
  public static final int NUMBER_DIGITS = 10_000;

  private Limits() {}

  /** The refusal of a schema that is nested too deeply. */
  public static Problem tooDeep(String table) {
    return Problem.invalid(
        "The schema of " + table + " is nested deeper than the limit of " + NESTING + " levels.");
  }
}
