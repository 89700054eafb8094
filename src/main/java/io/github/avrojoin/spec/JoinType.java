package io.github.avrojoin.spec;

/** Which rows a join gives. */
public enum JoinType {
  /** The pairs of rows whose keys match. */
  INNER,
  /** The pairs, and the left rows that have no partner. */
  LEFT,
  /** The pairs, and the right rows that have no partner. */
  RIGHT,
  /** The pairs, and the rows of both sides that have no partner. */
  FULL,
  /** The left rows that have a partner, each once. */
  SEMI,
  /** The left rows that have no partner. */
  ANTI
}
