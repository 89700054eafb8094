package io.github.avrojoin.spec;

/** How a join runs. All strategies give the same rows and counts. */
public enum Strategy {
  /** The planner chooses. */
  AUTO,
  /** Both tables are shuffled by key. Suits tables of any size. */
  REPARTITION,
  /** The smaller table is held in memory, and the larger streams past it. */
  BROADCAST,
  /** Two tables that were bucketed by their keys are read side by side. */
  MERGE
}
