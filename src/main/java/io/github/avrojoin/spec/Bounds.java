package io.github.avrojoin.spec;

/** Which ends belong to a range. */
public enum Bounds {
  /** {@code [)}: the start does, and the end does not. */
  CLOSED_OPEN,
  /** {@code []}: both do. */
  CLOSED,
  /** {@code (]}: only the end does. */
  OPEN_CLOSED,
  /** {@code ()}: neither does. */
  OPEN
}
