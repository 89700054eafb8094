package io.github.avrojoin.operator.stats;

import io.github.avrojoin.data.key.Side;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Which input of a run some rows belong to, and are counted under.
 *
 * @param step the place of the join that reads them, or -1
 */
public record InputId(int step, Side side) implements Serializable {
  /** The input of a job that is no join. */
  public static final InputId ONLY = new InputId(-1, Side.LEFT);

  /** Written out, since linking a record's own costs every start several milliseconds. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InputId that && step == that.step && side == that.side;
  }

  @Override
  public int hashCode() {
    return 2 * step + side.branch();
  }
}
