package io.github.avrojoin.random;

/** The options that choose how a join runs. */
final class Plans {
  private Plans() {}

  /** Any plan but a merge, which needs buckets. */
  static void random(Dice dice, Options options, boolean equalKeys) {
    String strategy = dice.pick("auto", "broadcast", "repartition", "repartition");
    options.add("strategy", strategy);
    if (strategy.equals("repartition")) {
      options.add("reducers", dice.between(1, 3));
      if (equalKeys) {
        options.add("bloom", dice.pick("on", "off"));
        options.add("skew", dice.pick("on", "off"));
      }
    }
  }
}
