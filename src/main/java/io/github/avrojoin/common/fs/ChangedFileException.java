package io.github.avrojoin.common.fs;

import io.github.avrojoin.common.display.Display;
import java.io.IOException;

/** A file is no longer what the run planned on, or what it wrote. */
public final class ChangedFileException extends IOException {
  private static final long serialVersionUID = 1L;

  /** {@code change} completes a sentence that starts with the file's name. */
  public ChangedFileException(String file, String change) {
    super(Display.visible(file) + " " + change + " during the run, so nothing was published");
  }
}
