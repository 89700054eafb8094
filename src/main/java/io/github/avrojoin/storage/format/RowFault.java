package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;

/**
 * Something in a file cannot be read. A task that guessed where its slice starts may see a fault
 * that is none, and knows no line number, so the driver looks again before it tells the user.
 */
public final class RowFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String file;
  private final long offset;
  private final long line;
  private final Message reason;

  /** A fault in the row or block at this offset. The line is 0 if unknown. */
  public RowFault(String file, long offset, long line, Message reason) {
    super(null, null, false, false);
    this.file = file;
    this.offset = offset;
    this.line = line;
    this.reason = reason;
  }

  public RowFault(String file, long offset, long line, String reason) {
    this(file, offset, line, Message.plain(reason));
  }

  public RowFault followedBy(Message advice) {
    return new RowFault(file, offset, line, Message.of("{}\n{}", reason, advice));
  }

  public String file() {
    return file;
  }

  public long offset() {
    return offset;
  }

  public Message reason() {
    return reason;
  }

  /** The reason after its place. */
  public Message message() {
    return Message.of("{}{}: {}", Display.visible(file), line > 0 ? ", line " + line : "", reason);
  }

  @Override
  public String getMessage() {
    return message().toString();
  }

  public Problem asBadData() {
    return Problem.badData(message()).because(this);
  }
}
