package io.github.avrojoin.bench.check;

import io.github.avrojoin.bench.data.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Decides whether a command did its work. Wrong output is an {@link IOException}. */
public interface Check {
  /** What must be made before the check can run. */
  default List<Input> inputs() {
    return List.of();
  }

  void verify(Path output, Path stdout) throws IOException;
}
