package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.problem.Message;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A stream of an {@link Unpacking} that knows more of its rows than their text shows. */
public interface RenderedText {
  /**
   * Why the row at this offset is bad, or null. Offsets are asked for in ascending order.
   *
   * @throws IOException if this row must stop the job
   */
  @Nullable Message faultAt(long offset) throws IOException;
}
