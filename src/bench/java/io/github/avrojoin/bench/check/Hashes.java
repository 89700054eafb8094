package io.github.avrojoin.bench.check;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Fast 64-bit hashes of values. */
final class Hashes {
  static final long NULL = 0x6A09E667F3BCC908L;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Hashes() {}

  /** The SplitMix64 finalizer: each input bit flips about half of the output bits. */
  static long mix(long value) {
    long hash = value + GOLDEN_RATIO;
    hash = (hash ^ (hash >>> 30)) * 0xBF58476D1CE4E5B9L;
    hash = (hash ^ (hash >>> 27)) * 0x94D049BB133111EBL;
    return hash ^ (hash >>> 31);
  }

  /** Ties a value to its column or key, so that a sum of these notices values changing places. */
  static long named(long nameHash, long valueHash) {
    return mix(nameHash * GOLDEN_RATIO + valueHash);
  }

  static long of(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return of(bytes, bytes.length);
  }

  static long of(byte[] bytes, int length) {
    long hash = mix(length);
    int at = 0;
    for (; at + Long.BYTES <= length; at += Long.BYTES) {
      hash = mix(hash ^ (long) LONGS.get(bytes, at));
    }
    long tail = 0;
    for (; at < length; at++) {
      tail = (tail << 8) | (bytes[at] & 0xFF);
    }
    return mix(hash ^ tail);
  }
}
