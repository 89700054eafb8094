package io.github.avrojoin.storage.publish;

import io.github.avrojoin.storage.format.FilePart;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The parts of one file, in the order of its rows. */
@FunctionalInterface
public interface PartSource {
  /** The next part, once it is there; null after the last. */
  @Nullable FilePart next() throws IOException;
}
