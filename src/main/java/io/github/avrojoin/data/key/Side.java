package io.github.avrojoin.data.key;

/** A side of a join. */
public enum Side {
  LEFT,
  RIGHT;

  public Side other() {
    return this == LEFT ? RIGHT : LEFT;
  }

  public <T> T pick(T left, T right) {
    return this == LEFT ? left : right;
  }

  /** The branch of the shuffled union that holds this side's rows. */
  public int branch() {
    return this == LEFT ? 0 : 1;
  }
}
