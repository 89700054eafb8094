package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Trigrams;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.Serializable;
import java.util.stream.IntStream;

/**
 * One order of all trigrams, the rarest in a sample first. Any order finds the same pairs, and this
 * one finds them soonest. It does not change, so tasks can share it.
 */
public final class TrigramOrder implements Serializable {
  private static final long serialVersionUID = 1L;

  /** An open hash table of the sampled trigrams, in which 0 is none, and the rank of each. */
  private final long[] trigrams;

  private final int[] ranks;

  /** Counts the trigrams of some texts, in bounded memory. */
  public static final class Sample {
    private static final int MOST_TRIGRAMS = 1 << 16;

    private final SimilarKey parsed;
    private final long[] trigrams = new long[2 * MOST_TRIGRAMS];
    private final int[] counts = new int[trigrams.length];
    private int size;
    private long texts;
    private long allTrigrams;

    public Sample(int equalParts) {
      parsed = new SimilarKey(equalParts);
    }

    public void add(ByteSlice key) {
      Trigrams set = parsed.trigramsOf(key);
      texts++;
      allTrigrams += set.size();
      for (int i = 0; i < set.size(); i++) {
        int slot = slotOf(trigrams, set.values()[i]);
        // A trigram that first comes so late is a rare one.
        if (trigrams[slot] == 0 && size < MOST_TRIGRAMS) {
          trigrams[slot] = set.values()[i];
          size++;
        }
        counts[slot] += trigrams[slot] == 0 ? 0 : 1;
      }
    }

    /** How many trigrams a text has on average. */
    public double meanSize() {
      return allTrigrams / (double) Math.max(1, texts);
    }

    public TrigramOrder order() {
      return new TrigramOrder(this);
    }
  }

  private TrigramOrder(Sample sample) {
    trigrams = new long[Integer.highestOneBit(sample.size + 1) * 4];
    ranks = new int[trigrams.length];
    long[] byCount =
        IntStream.range(0, sample.trigrams.length)
            .filter(slot -> sample.trigrams[slot] != 0)
            .mapToLong(slot -> (long) sample.counts[slot] << Integer.SIZE | slot)
            .sorted()
            .toArray();
    for (int rank = 0; rank < byCount.length; rank++) {
      long trigram = sample.trigrams[(int) byCount[rank]];
      int slot = slotOf(trigrams, trigram);
      trigrams[slot] = trigram;
      ranks[slot] = rank;
    }
  }

  private static int slotOf(long[] table, long trigram) {
    int slot = (int) Hashes.mix(trigram) & (table.length - 1);
    while (table[slot] != 0 && table[slot] != trigram) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  /** A number that no other trigram has, and that is less for a rarer one. */
  long tokenOf(long trigram) {
    int slot = slotOf(trigrams, trigram);
    return trigrams[slot] == 0 ? trigram | Long.MIN_VALUE : ranks[slot];
  }
}
