package io.github.avrojoin.storage.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.storage.format.Compression;
import io.github.avrojoin.storage.format.RowFault;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Cuts JSON into the bytes of its rows, each of which can then be parsed, or rejected, alone. */
final class JsonRows {
  /** Python writes NaN and Infinity bare. Each level of JSON takes two of a schema. */
  static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(Limits.NESTING / 2 - 1).build())
          .build();

  /** Takes the value whose first token is the parser's current one. */
  @FunctionalInterface
  interface Taker {
    void take(JsonParser parser) throws IOException;
  }

  private final String file;
  private final Framing framing;
  private final InputStream text;
  private final boolean fromTop;
  private final ByteBuilder buffer = new ByteBuilder();
  private final ByteSlice row = new ByteSlice();
  private long bufferOffset;
  private int from;
  private int next;
  private long linesBefore;
  private long lines;
  private long count;

  /** What came last between rows: a bracket, a comma, a closing brace, or nothing. */
  private int last;

  private boolean inArray;

  /** How many of the framing's arrays have been entered. */
  private int arrays;

  /** {@code text} stands at {@code offset}, which is at the file's top or within it. */
  JsonRows(String file, Framing framing, InputStream text, long offset, boolean fromTop) {
    this.file = file;
    this.framing = framing;
    this.text = text;
    this.fromTop = fromTop;
    bufferOffset = offset;
  }

  /** Goes to the next row or blank line. */
  boolean next() throws IOException {
    count++;
    if (!framing.lines() && !skipToObject()) {
      return false;
    }
    from = next;
    linesBefore = lines;
    boolean found = framing.lines() ? takeLine() : takeObject();
    row.set(buffer.array(), from, next);
    while (!row.isEmpty() && (row.array[row.to - 1] & 0xFF) <= ' ' && row.array[row.to - 1] > 0) {
      row.to--;
    }
    return found;
  }

  private boolean takeLine() throws IOException {
    do {
      byte[] bytes = buffer.array();
      int end = buffer.length();
      for (int at = next; at < end; at++) {
        if (bytes[at] == '\n') {
          next = at + 1;
          lines++;
          return true;
        }
      }
      next = end;
    } while (fill());
    return next > from;
  }

  private boolean skipToObject() throws IOException {
    while (true) {
      if (!inArray && !framing.arrays().isEmpty() && !skipToArray()) {
        return false;
      }
      from = next;
      linesBefore = lines;
      int mark = read();
      if (mark == ' ' || mark == '\n' || mark == '\r' || mark == '\t') {
        continue;
      }
      boolean afterRow = last == '}';
      if (mark == '{' && !(inArray && afterRow)) {
        next--;
        last = '}';
        return true;
      } else if (mark < 0 && !inArray) {
        return false;
      } else if (mark == '['
          ? !inArray
          : inArray && (mark == ',' ? afterRow : mark == ']' && last != ',')) {
        inArray = mark != ']';
        last = mark;
      } else {
        throw fault(
            mark < 0
                ? "the array is not closed, so the file is truncated."
                : "this is not an array of JSON objects.");
      }
    }
  }

  private boolean skipToArray() throws IOException {
    if (arrays == framing.arrays().size()) {
      return false;
    }
    for (long gap = framing.arrays().get(arrays++) - nextOffset(); gap > 0; gap--) {
      from = next;
      read();
    }
    return true;
  }

  private boolean takeObject() throws IOException {
    boolean quoted = false;
    int depth = 0;
    do {
      int mark = read();
      if (mark < 0) {
        throw fault("the object that opens here is not closed, so the file is truncated.");
      } else if (mark == '"') {
        quoted = !quoted;
      } else if (quoted && mark == '\\') {
        read();
      } else if (!quoted) {
        depth += mark == '{' ? 1 : mark == '}' ? -1 : 0;
      }
    } while (depth > 0);
    return true;
  }

  private int read() throws IOException {
    if (next == buffer.length() && !fill()) {
      return -1;
    }
    int mark = buffer.array()[next++] & 0xFF;
    lines += mark == '\n' ? 1 : 0;
    return mark;
  }

  private boolean fill() throws IOException {
    int kept = buffer.length() - from;
    if (kept > Limits.TEXT_ROW_BYTES) {
      throw fault(
          "the row is longer than the limit of " + Display.size(Limits.TEXT_ROW_BYTES) + ".");
    }
    System.arraycopy(buffer.array(), from, buffer.array(), 0, kept);
    bufferOffset += from;
    next -= from;
    from = 0;
    buffer.setLength(kept);
    int wanted = Math.max(1 << 16, kept);
    try {
      buffer.setLength(kept + text.readNBytes(buffer.reserve(wanted), kept, wanted));
    } catch (IOException e) {
      if (framing.compression() == Compression.NONE) {
        throw e;
      }
      throw fault(framing.compression().explain(e));
    }
    return buffer.length() > kept;
  }

  private RowFault fault(String reason) {
    return fault(Message.plain(reason));
  }

  private RowFault fault(Message reason) {
    return new RowFault(file, bufferOffset + from, fromTop ? linesBefore + 1 : 0, reason);
  }

  /** Hands the row's object to a taker, and says what is wrong with it, if anything. */
  @Nullable RowFault fault(Taker taker) throws IOException {
    try (JsonParser parser = FACTORY.createParser(row.array, row.from, row.length())) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        taker.take(parser);
        if (parser.nextToken() == null) {
          return null;
        }
      }
      return fault("the row is not one JSON object: " + Display.quote(row.toString()) + ".");
    } catch (JsonProcessingException e) {
      return fault("the row " + explain(e) + ": " + Display.quote(row.toString()) + ".");
    } catch (BadValueException e) {
      return fault(e.predicate());
    }
  }

  /** The row's bytes; none for a blank line. */
  ByteSlice text() {
    return row;
  }

  long count() {
    return count;
  }

  long nextOffset() {
    return bufferOffset + next;
  }

  /** What is wrong with some JSON, as the predicate of a sentence. */
  static String explain(JsonProcessingException e) {
    String cause =
        Display.visible(
            e.getOriginalMessage()
                .replaceFirst(
                    "(?s)( \\((start marker|for \\w+ starting)|, from `|: enable `).*", ""));
    return e instanceof StreamConstraintsException
        ? "is past a limit (" + cause + "))"
        : "is not valid JSON (" + cause + ")";
  }

  /** How many lines lie before the next row. */
  long lines() {
    return lines;
  }

  void setLines(long before) {
    lines = before;
  }
}
