package io.github.avrojoin.bench.data;

import java.util.List;
import java.util.stream.Stream;

/**
 * An inner join of one table with each step's table, all columns out. No two tables share a column
 * name, so every engine names the output's columns alike.
 */
public record Join(String name, Input left, List<Step> steps) {
  /** Matches a column of the first table with a column of {@code right}. */
  public record Step(String leftKey, Input right, String rightKey) {}

  public static Join of(String name, Input left, String leftKey, Input right, String rightKey) {
    return new Join(name, left, List.of(new Step(leftKey, right, rightKey)));
  }

  public Step onlyStep() {
    if (steps.size() != 1) {
      throw new IllegalStateException(name + " is not a join of two tables");
    }
    return steps.get(0);
  }

  /** The same rows, with the tables on the other sides. */
  public Join swapped() {
    Step step = onlyStep();
    return of(name, step.right(), step.rightKey(), left, step.leftKey());
  }

  public List<Input> inputs() {
    return Stream.concat(Stream.of(left), steps.stream().map(Step::right)).toList();
  }
}
