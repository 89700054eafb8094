package io.github.avrojoin.match;

import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.key.Key;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.util.List;

/** The few keys whose rows are spread over all reducers. For one thread. */
public final class HotKeys {
  public static final HotKeys NONE = new HotKeys(List.of());

  private final HashTable table;
  private final Entries cursor = new Entries();

  public HotKeys(List<Key> keys) {
    Bytes page = new Bytes();
    keys.forEach(key -> Entries.append(key.span(), new Span(), page));
    table = new HashTable(List.of(page.span()));
  }

  /** The key's number among them, or -1. */
  public int find(Span key) {
    return table.size() == 0 ? -1 : table.find(key, Hashes.of(key), cursor);
  }

  public boolean contains(Span key) {
    return find(key) >= 0;
  }
}
