package io.github.avrojoin.bench;

/** Takes the rows of one group of the benchmark. */
interface Group {
  void add(String name, String work, Ratio ratio, Measurement product, Measurement... peers);
}
