package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.RowFault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Finds and words the faults of text that stop a job whether or not it keeps rejects. */
final class TextFaults {
  private final String file;
  private final TextStorage storage;
  private final ValueFormat valueFormat;
  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private final CharBuffer decoded = CharBuffer.allocate(1024);

  TextFaults(String file, TextStorage storage, ValueFormat valueFormat) {
    this.file = file;
    this.storage = storage;
    this.valueFormat = valueFormat;
  }

  /** Throws if the current row is not UTF-8, or leaves it unknown where the next one starts. */
  void check(Tokenizer row, Dialect dialect, long line) {

    Message reason =
        switch (row.flaw()) {
          case NONE, TEXT_AFTER_QUOTE ->
              row.isAscii() || isUtf8(row.text()) ? null : notIn(UTF_8.name());
          case UNCLOSED_QUOTE ->
              Message.of(
                  "the quote that opens here is not closed before the file ends or the row passes"
                      + " the limit of {}.{}",
                  Display.size(Limits.TEXT_ROW_BYTES),
                  quoteAdvice());
          case RUNAWAY_QUOTE ->
              Message.of(
                  "the quote that opens here is not closed: it runs on to a later line and ends in"
                      + " the middle of a cell.{}",
                  quoteAdvice());
          case TOO_LONG ->
              Message.of(
                  "the row is longer than the limit of {}.", Display.size(Limits.TEXT_ROW_BYTES));
        };
    if (reason != null) {
      throw new RowFault(
          file,
          row.rowOffset(),
          line,
          Message.of(
              "{}{}",
              reason,
              row.flaw() == Tokenizer.Flaw.NONE
                  ? ""
                  : escapeAdvice(row.text().toString(), dialect, valueFormat)));
    }
  }

  /** A sentence to follow the fault of a row, if a backslash in it may be meant as an escape. */
  static Message escapeAdvice(String row, Dialect dialect, ValueFormat valueFormat) {
    boolean escapes =
        dialect.escape().isEmpty()
            && (row.endsWith("\\")
                || row.contains("\\\"")
                || row.contains("\\" + dialect.separator()));
    return escapes
        ? Message.of(
            " If a backslash escapes the next character, add {} with '\\'.",
            valueFormat.option("escape"))
        : Message.NONE;
  }

  /** Whether {@link #check} has nothing to look at, which is so for nearly every row. */
  static boolean isPlain(Tokenizer row) {
    return row.flaw() == Tokenizer.Flaw.NONE && row.isAscii();
  }

  boolean isUtf8(ByteSlice text) {
    ByteBuffer bytes = ByteBuffer.wrap(text.array, text.from, text.length());
    CoderResult result;
    do {
      result = utf8.reset().decode(bytes, decoded.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }

  /**
   * The fault behind a failed read. A failure of the disk or network is none, and is thrown as it
   * is.
   */
  RowFault explain(IOException failure, long offset) throws IOException {
    if (failure instanceof CharacterCodingException) {
      return new RowFault(file, offset, 0, notIn(storage.encoding()));
    }
    if (!storage.isPacked()) {
      throw failure;
    }
    return new RowFault(file, offset, 0, storage.unpacking().explain(failure));
  }

  private Message quoteAdvice() {
    return Message.of(
        " Close it, or use {} with none if quotes are plain characters.",
        valueFormat.option("quote"));
  }

  private Message notIn(String encoding) {
    return Message.of(
        "the bytes are not {} text. Name the file's encoding, such as windows-1252 or GBK, with"
            + " {}.",
        encoding,
        valueFormat.option("encoding"));
  }
}
