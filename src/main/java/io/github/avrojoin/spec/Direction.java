package io.github.avrojoin.spec;

/** Where an as-of join looks for a left row's partner. One at the same time is always taken. */
public enum Direction {
  /** The latest earlier row. */
  BACKWARD,
  /** The earliest later row. */
  FORWARD,
  /** The closer of those two; at equal distance the earlier. */
  NEAREST
}
