package io.github.avrojoin.spec;

/** An optimization that can be forced. */
public enum Toggle {
  /** The planner chooses. */
  AUTO,
  /** Always. */
  ON,
  /** Never. */
  OFF
}
