package io.github.avrojoin.format;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.problem.Message;
import java.io.Serializable;

/**
 * A row that has a second plausible reading.
 *
 * @param kind rows of one kind get one warning in a table
 * @param line counted from the start of the slice, or of the file in its first slice; 0 if unknown
 */
public record RowWarning(String kind, long line, Message message) implements Serializable {
  /** The warning with its place, given the lines of the file's earlier slices. */
  public Message in(String file, long linesAbove) {
    return Message.of(
        "{}{}: {}",
        Display.visible(file),
        line > 0 ? ", line " + (linesAbove + line) : "",
        message);
  }
}
