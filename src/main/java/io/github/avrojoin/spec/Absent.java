package io.github.avrojoin.spec;

/** What a change means by a JSON key that it leaves out, or a column that its file lacks. */
public enum Absent {
  /** The row keeps its value. */
  KEEP,
  /** The value becomes null. */
  NULL
}
