package io.github.avrojoin.match;

import io.github.avrojoin.row.Span;
import java.io.IOException;

/** Takes rows with their keys. Both are valid only during the call, and are left as they are. */
@FunctionalInterface
public interface KeyedSink {
  void accept(Span key, Span row) throws IOException;
}
