package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.Trigrams;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;

/**
 * A key whose last part is a text, taken apart: its equal parts, and the text's trigrams as tokens
 * in a {@link TrigramOrder}. For one thread.
 */
public final class SimilarKey {
  final ByteSlice equalPart = new ByteSlice();

  /** Its first {@link #size} are the tokens, ascending. */
  long[] tokens = {};

  int size;

  private final int equalParts;
  private final Trigrams trigrams = new Trigrams();
  private final ByteSlice text = new ByteSlice();
  private long equalHash;

  public SimilarKey(int equalParts) {
    this.equalParts = equalParts;
  }

  Trigrams trigramsOf(ByteSlice key) {
    KeyBytes.prefix(key, equalParts, equalPart);
    // What marks the text's ends and escapes its zeros is no letter, and so makes no trigram.
    return trigrams.of(text.set(key.array, equalPart.to + 1, key.to));
  }

  public SimilarKey of(ByteSlice key, TrigramOrder order) {
    Trigrams set = trigramsOf(key);
    size = set.size();
    tokens = tokens.length < size ? new long[2 * size] : tokens;
    for (int i = 0; i < size; i++) {
      tokens[i] = order.tokenOf(set.values()[i]);
    }
    Arrays.sort(tokens, 0, size);
    equalHash = equalHash(key);
    return this;
  }

  /** How many of its first tokens it is indexed and shuffled under. */
  public int prefixLength(Similar condition) {
    return Similar.prefixLength(size, condition.threshold());
  }

  /** The hash of one of its tokens, together with the equal parts. */
  public long hash(int place) {
    return hash(equalHash, tokens[place]);
  }

  static long hash(long equalHash, long token) {
    return Hashes.mix(equalHash + token);
  }

  long equalHash(ByteSlice key) {
    return equalParts == 0 ? 0 : Hashes.of(KeyBytes.prefix(key, equalParts, equalPart));
  }

  /** A bit for each token, flipped. Two sets differ in no fewer tokens than these do in bits. */
  static long signature(long[] tokens, int size) {
    long bits = 0;
    for (int i = 0; i < size; i++) {
      bits ^= 1L << Hashes.mix(tokens[i]);
    }
    return bits;
  }
}
