package io.github.avrojoin.spec;

/** One side of a join, or both. */
public enum Sides {
  /** The left table. */
  LEFT,
  /** The right table. */
  RIGHT,
  /** Both tables. */
  BOTH
}
