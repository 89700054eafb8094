package io.github.avrojoin.storage.lake;

import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.storage.format.SharedValue;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The rows of all of a snapshot's delete files that go by the same columns. One lookup serves for
 * all those files.
 */
final class EqualityDeletes implements SharedValue {
  private static final long serialVersionUID = 1L;
  private static final int ENTRY_BYTES = 130;

  final LakeSchema columns;
  private final Map<Key, int[]> filesByKey = new HashMap<>();
  private long heapBytes;

  EqualityDeletes(LakeSchema columns) {
    this.columns = columns;
  }

  /** What turns an encoded row of the columns into a key, for one thread. */
  Function<ByteSlice, Key> keys() {
    Recoder content = ContentKey.of(columns.record);
    ByteBuilder key = new ByteBuilder();
    ByteSlice in = new ByteSlice();
    return row -> {
      key.clear();
      content.recode(in.set(row), key);
      return new Key(in.set(key));
    };
  }

  void add(Key key, int file) {
    heapBytes += filesByKey.containsKey(key) ? Integer.BYTES : ENTRY_BYTES + key.slice().length();
    filesByKey.merge(
        key,
        new int[] {file},
        (earlier, own) ->
            earlier[earlier.length - 1] == file ? earlier : ArrayUtils.add(earlier, file));
  }

  long heapBytes() {
    return heapBytes;
  }

  boolean deletes(Key key, BitSet files) {
    int[] holders = filesByKey.get(key);
    return holders != null && IntStream.of(holders).anyMatch(files::get);
  }
}
