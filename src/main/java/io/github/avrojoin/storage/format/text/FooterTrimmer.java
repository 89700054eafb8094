package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Limits;
import java.io.IOException;
import java.io.InputStream;

/**
 * Text without its last lines. It looks only as far ahead as those reach, so it can start at any
 * line of a file.
 */
final class FooterTrimmer extends InputStream {
  private static final int CHUNK_BYTES = 64 << 10;

  private final InputStream in;
  private final int lines;
  private final byte delimiter;
  private final ByteBuilder held = new ByteBuilder();
  private int next;
  private int footerStart;
  private boolean ended;

  private FooterTrimmer(InputStream in, int lines, Dialect dialect) {
    this.in = in;
    this.lines = lines;
    delimiter = dialect.separator().getBytes(UTF_8)[0];
  }

  /** The text up to the last so many lines that are not blank. */
  static InputStream trim(InputStream text, int lines, Dialect dialect) {
    return lines == 0 ? text : new FooterTrimmer(text, lines, dialect);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int from, int size) throws IOException {
    while (next == footerStart && size > 0) {
      if (ended) {
        return -1;
      }
      fill();
    }
    int given = Math.min(size, footerStart - next);
    System.arraycopy(held.array(), next, bytes, from, given);
    next += given;
    return given;
  }

  private void fill() throws IOException {
    int kept = held.length() - next;
    if (kept > 2 * Limits.TEXT_ROW_BYTES) {
      throw Problem.badData(
          Message.of(
              "With --skip-footer {}, no run of that many lines may pass the limit of {}.",
              lines,
              Display.size(2L * Limits.TEXT_ROW_BYTES)));
    }
    System.arraycopy(held.array(), next, held.array(), 0, kept);
    held.setLength(kept);
    int wanted = Math.max(CHUNK_BYTES, kept);
    int read = in.readNBytes(held.reserve(wanted), kept, wanted);
    held.setLength(kept + read);
    ended = read < wanted;
    next = 0;
    footerStart = startOfLastLines(held.array(), held.length(), lines, delimiter);
  }

  static int startOfLastLines(byte[] text, int end, int lines, byte delimiter) {
    int at = end;
    for (int line = 0; line < lines && at > 0; line++) {
      while (at > 0 && Tokenizer.isFiller(text[at - 1], delimiter)) {
        at--;
      }
      while (at > 0 && text[at - 1] != '\n' && text[at - 1] != '\r') {
        at--;
      }
    }
    return at;
  }
}
