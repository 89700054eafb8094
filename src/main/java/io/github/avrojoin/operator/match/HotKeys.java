package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.List;

/** The few keys whose rows are spread over all reducers. For one thread. */
public final class HotKeys {
  public static final HotKeys NONE = new HotKeys(List.of());

  private final HashTable table;

  public HotKeys(List<Key> keys) {
    ByteBuilder page = new ByteBuilder();
    keys.forEach(key -> PageCursor.append(key.slice(), new ByteSlice(), page));
    table = new HashTable(List.of(Page.of(page, keys.size())));
  }

  /** The key's number among them, or -1. */
  public int find(ByteSlice key) {
    return table.size() == 0 ? -1 : table.groupOf(key);
  }

  boolean contains(ByteSlice key) {
    return find(key) >= 0;
  }

  boolean isEmpty() {
    return table.size() == 0;
  }
}
