package io.github.avrojoin.bench;

/** Takes the rows of one group of the benchmark. */
interface Group {
  void add(String name, String work, Goal goal, Measurement product, Measurement... peers);
}
