package io.github.avrojoin.spec;

/** On which sides of a join a key may repeat. Null keys do not count. */
public enum Cardinality {
  /** On neither. */
  ONE_TO_ONE,
  /** Only on the right. */
  ONE_TO_MANY,
  /** Only on the left. */
  MANY_TO_ONE
}
