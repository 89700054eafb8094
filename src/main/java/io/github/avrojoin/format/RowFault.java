package io.github.avrojoin.format;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.spec.BadDataException;
import io.github.avrojoin.words.Words;

/**
 * Something in a file cannot be read. A task that guessed where its slice starts may see a fault
 * that is none, and knows no line number, so the driver looks again before it tells the user.
 */
public final class RowFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String file;
  private final long offset;
  private final long line;
  private final String reason;

  /** A fault in the row or block at this offset. The line is 0 if unknown. */
  public RowFault(String file, long offset, long line, String reason) {
    super(
        Words.visible(file) + (line > 0 ? ", line " + line : "") + ": " + reason,
        null,
        false,
        false);
    this.file = file;
    this.offset = offset;
    this.line = line;
    this.reason = reason;
  }

  public RowFault followedBy(String advice) {
    return new RowFault(file, offset, line, reason + "\n" + advice);
  }

  public String file() {
    return file;
  }

  public long offset() {
    return offset;
  }

  public String reason() {
    return reason;
  }

  public BadDataException asBadData() {
    return new BadDataException(requireNonNull(getMessage()), this);
  }
}
