package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.value.Numbers;

/**
 * Hashes keys so that those which some option would make equal get the same hash. For one thread.
 */
public final class LooseHash {
  private static final long PAST_Z = 0x2525252525252525L;
  private static final long UP_TO_A = 0x3F3F3F3F3F3F3F3FL;
  private final ByteBuilder loosened = new ByteBuilder();
  private final ByteSlice view = new ByteSlice();

  public long of(ByteSlice key) {
    return Hashes.of(loosen(key) ? view.set(loosened) : key);
  }

  /** The same, where the key's own hash is known. */
  public long of(ByteSlice key, long ownHash) {
    return loosen(key) ? Hashes.of(view.set(loosened)) : ownHash;
  }

  /** Writes the key's loosest form, unless that is the key itself. */
  private boolean loosen(ByteSlice key) {
    if (isBareText(key)) {
      byte[] from = key.array;
      int start = key.from + 1;
      int length = key.length() - 3;
      loosened.clear();
      byte[] to = loosened.reserve(key.length() + 2 * Long.BYTES);
      long unusual = 0;
      long capitals = 0;
      for (int done = 0; done < length; done += Long.BYTES) {
        long own = length - done >= Long.BYTES ? -1 : (1L << (Byte.SIZE * (length - done))) - 1;
        long word = PackedBytes.get(from, start + done) & own;
        long upper = (word + UP_TO_A) & ~(word + PAST_Z) & PackedBytes.HIGH_BITS;
        unusual |= (word | PackedBytes.findAll(word, 0)) & PackedBytes.HIGH_BITS & own;
        capitals |= upper;
        PackedBytes.set(to, 1 + done, word | upper >>> 2);
      }
      if (unusual == 0) {
        to[0] = KeyBytes.TEXT;
        to[1 + length] = 0;
        to[2 + length] = 0;
        loosened.setLength(key.length());
        return capitals != 0;
      }
    }
    KeyNormalization.LOOSEST.normalize(key, view, loosened);
    return true;
  }

  /** Whether it starts and ends as one text does that has nothing to trim and is no number. */
  private boolean isBareText(ByteSlice key) {
    byte[] bytes = key.array;
    if (key.length() <= 3
        || key.to + Long.BYTES > bytes.length
        || bytes[key.from] != KeyBytes.TEXT) {
      return false;
    }
    byte first = bytes[key.from + 1];
    return first > ' '
        && first != '='
        && bytes[key.to - 3] > ' '
        && bytes[key.to - 2] == 0
        && (first > '9' || !Numbers.isPlain(view.set(bytes, key.from + 1, key.to - 2)));
  }
}
