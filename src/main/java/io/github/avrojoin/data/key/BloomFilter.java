package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.Mergeable;

/**
 * A set of key hashes that may say yes wrongly but never no. A key's bits share one word, so a test
 * is one memory access.
 */
public final class BloomFilter implements Mergeable<BloomFilter> {
  private static final long serialVersionUID = 1L;
  private static final int BITS_SET = 6;

  /** With this many bits for each key, about one absent key in 500 passes. */
  public static final int BITS_PER_KEY = 20;

  private final long[] words;

  public BloomFilter(int bytes) {
    words = new long[Math.max(1, bytes / Long.BYTES)];
  }

  public void add(long hash) {
    words[Hashes.among(hash, words.length)] |= bits(hash);
  }

  public boolean mayHold(long hash) {
    long bits = bits(hash);
    return (words[Hashes.among(hash, words.length)] & bits) == bits;
  }

  private static long bits(long hash) {
    long positions = Hashes.mix(hash);
    long bits = 0;
    for (int i = 0; i < BITS_SET; i++) {
      bits |= 1L << (positions >>> (6 * i));
    }
    return bits;
  }

  @Override
  public void merge(BloomFilter other) {
    for (int i = 0; i < words.length; i++) {
      words[i] |= other.words[i];
    }
  }
}
