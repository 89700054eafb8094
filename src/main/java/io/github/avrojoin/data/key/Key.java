package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A copy of a key, to keep in a collection. */
public final class Key implements Comparable<Key>, Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;

  public Key(ByteSlice key) {
    bytes = key.toArray();
  }

  public ByteSlice slice() {
    return ByteSlice.of(bytes);
  }

  public boolean isBefore(ByteSlice other) {
    return Arrays.compareUnsigned(bytes, 0, bytes.length, other.array, other.from, other.to) < 0;
  }

  @Override
  public int compareTo(Key other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && Arrays.equals(bytes, key.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
