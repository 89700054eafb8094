package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.operator.sort.Page;
import java.util.List;

/**
 * An index in which a key's partners are the rows of that same key, found for a whole batch at
 * once.
 */
abstract class KeyIndex extends RowIndex {
  KeyIndex(List<Page> pages) {
    super(pages);
  }

  /** Finds the first partner of each key and, if the index {@link #isRegrouped}, their number. */
  abstract void find(Keys keys, Lookup lookup);
}
