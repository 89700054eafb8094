package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.key.Side;
import java.io.Serializable;

/**
 * Which input of a run some rows belong to, and are counted under.
 *
 * @param step the place of the join that reads them, or -1
 */
public record InputId(int step, Side side) implements Serializable {
  /** The input of a job that is no join. */
  public static final InputId ONLY = new InputId(-1, Side.LEFT);
}
