package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.row.PackedBytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Marks the delimiters and line feeds of some blocks of text, with a bit for each byte. Its loops
 * over all the words use nothing but bit operations, so the compiler has the processor take several
 * words at a step.
 */
final class BlockMarks {
  static final int BLOCK = Long.SIZE;

  /** So many fit the processor's nearest cache. */
  static final int MOST_BLOCKS = 64;

  private static final int WORDS = BLOCK / Long.BYTES;
  private static final long HIGH_BITS = PackedBytes.HIGH_BITS;
  private static final long LOW_BITS = ~HIGH_BITS;
  private static final long LINE_FEEDS = PackedBytes.ONES * '\n';
  private static final long RETURNS = PackedBytes.ONES * '\r';
  private static final long BACKSLASHES = PackedBytes.ONES * '\\';

  /* The kinds of byte. Each word of text becomes a byte for each kind, with a clear bit for each byte of that kind. */
  private static final int DELIMITER = 0;
  private static final int LINE_FEED = 1;
  static final int QUOTE = 2;
  static final int RETURN = 3;
  static final int BACKSLASH = 4;
  private static final int NOT_ASCII = 5;

  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

  /* Those of the selected block. */
  long delimiterBits;
  long lineFeedBits;
  private long kindsInAll;
  private int firstWord;

  private final long delimiters;
  private final long quotes;
  private final long[] words = new long[MOST_BLOCKS * WORDS];
  private final long[] kinds = new long[words.length];

  /** Both are ASCII. */
  BlockMarks(int delimiter, int quote) {
    delimiters = PackedBytes.ONES * delimiter;
    quotes = PackedBytes.ONES * quote;
  }

  void mark(byte[] text, int from, int blocks) {
    ByteBuffer.wrap(text, from, blocks * BLOCK)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words, 0, blocks * WORDS);
    markUsual(words, blocks * WORDS, delimiters, kinds);
    add(words, blocks * WORDS, quotes, QUOTE, kinds);
    add(words, blocks * WORDS, RETURNS, RETURN, kinds);
    add(words, blocks * WORDS, BACKSLASHES, BACKSLASH, kinds);
    transpose(kinds, blocks * WORDS);
  }

  /** Gives each byte a bit for each kind. The compiler would not widen one loop for all kinds. */
  private static void markUsual(long[] words, int count, long delimiters, long[] kinds) {
    for (int i = 0; i < count; i++) {
      long word = words[i];
      kinds[i] =
          unlike(word, delimiters) >>> (7 - DELIMITER)
              | unlike(word, LINE_FEEDS) >>> (7 - LINE_FEED)
              | (~word & HIGH_BITS) >>> (7 - NOT_ASCII);
    }
  }

  private static void add(long[] words, int count, long pattern, int kind, long[] kinds) {
    int shift = 7 - kind;
    for (int i = 0; i < count; i++) {
      kinds[i] |= unlike(words[i], pattern) >>> shift;
    }
  }

  /** The high bit of each byte that differs from that of an ASCII pattern. */
  private static long unlike(long word, long pattern) {
    return ((((word & LOW_BITS) ^ pattern) + LOW_BITS) | word) & HIGH_BITS;
  }

  /** Swaps the rows and columns of each word's eight by eight bits. */
  private static void transpose(long[] words, int count) {
    for (int i = 0; i < count; i++) {
      long word = words[i];
      long moved = (word ^ word >>> 7) & 0x00AA00AA00AA00AAL;
      word ^= moved ^ moved << 7;
      moved = (word ^ word >>> 14) & 0x0000CCCC0000CCCCL;
      word ^= moved ^ moved << 14;
      moved = (word ^ word >>> 28) & 0x00000000F0F0F0F0L;
      words[i] = word ^ moved ^ moved << 28;
    }
  }

  /** Turns to one of the marked blocks. */
  void select(int block) {
    long[] all = kinds;
    int at = block * WORDS;
    firstWord = at;
    long even =
        (all[at] & 0xFFFF)
            | (all[at + 2] & 0xFFFF) << 16
            | (all[at + 4] & 0xFFFF) << 32
            | all[at + 6] << 48;
    long odd =
        (all[at + 1] & 0xFFFF)
            | (all[at + 3] & 0xFFFF) << 16
            | (all[at + 5] & 0xFFFF) << 32
            | all[at + 7] << 48;
    delimiterBits = ~((even & EVEN_BYTES) | (odd & EVEN_BYTES) << Byte.SIZE);
    lineFeedBits = ~((even >>> Byte.SIZE & EVEN_BYTES) | (odd & ~EVEN_BYTES));
    kindsInAll =
        all[at]
            & all[at + 1]
            & all[at + 2]
            & all[at + 3]
            & all[at + 4]
            & all[at + 5]
            & all[at + 6]
            & all[at + 7];
  }

  /** A bit for each byte of the block that is of a kind. */
  long bitsOf(int kind) {
    if (lacks(kind, 1)) {
      return 0;
    }
    long bits = 0;
    for (int i = 0; i < WORDS; i++) {
      bits |= (kinds[firstWord + i] >>> (kind * Byte.SIZE) & 0xFF) << (i * Byte.SIZE);
    }
    return ~bits;
  }

  /** Whether the block has no quote, carriage return or backslash. */
  boolean isPlain() {
    return lacks(QUOTE, 3);
  }

  boolean isAscii() {
    return lacks(NOT_ASCII, 1);
  }

  private boolean lacks(int firstKind, int count) {
    return (~kindsInAll >>> (firstKind * Byte.SIZE) & ((1L << (count * Byte.SIZE)) - 1)) == 0;
  }
}
