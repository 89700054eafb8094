package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import java.util.List;

/**
 * An index in which a key's partners have keys of their own, and are searched for one key at a
 * time.
 */
abstract class SearchIndex extends RowIndex {
  /** A search, for one thread. */
  @FunctionalInterface
  interface Search {
    /** Adds the partners of a key. Of rows that are grouped, it adds the first. */
    void find(ByteSlice key, Selection partners);
  }

  SearchIndex(List<Page> pages) {
    super(pages);
  }

  abstract Search search();
}
