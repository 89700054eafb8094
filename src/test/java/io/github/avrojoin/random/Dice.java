package io.github.avrojoin.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** All the chance in one job. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    // Neighbouring seeds would give Random much the same first numbers.
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int least, int greatest) {
    return random.nextInt(least, greatest + 1);
  }

  long within(long magnitude) {
    return random.nextLong(-magnitude, magnitude);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  @SafeVarargs
  final <T> T pick(T... choices) {
    return choices[below(choices.length)];
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  <T> List<T> shuffled(List<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  /** At least one of the items, if there are any, in any order. */
  <T> List<T> some(List<T> items, int most) {
    return List.copyOf(shuffled(items).subList(0, Math.min(items.size(), between(1, most))));
  }
}
