package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Keys;
import java.io.IOException;

/** Takes the keys of some rows of a batch, all of which can match. */
@FunctionalInterface
public interface KeysSink {
  void accept(Keys keys, Selection rows) throws IOException;
}
