package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.RowFault;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;

/** Finds and words the faults of text that stop a job whether or not it keeps rejects. */
final class TextFaults {
  private final String file;
  private final TextStorage storage;
  private final ValueFormat valueFormat;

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

  private static boolean isUtf8(ByteSlice text) {
    return endOfUtf8(text.array, text.from, text.to) == text.to;
  }

  /** The place of the first sequence that is not UTF-8 as RFC 3629 has it, or {@code to}. */
  static int endOfUtf8(byte[] text, int at, int to) {
    while (at < to) {
      if (at + Long.BYTES <= to && (PackedBytes.get(text, at) & PackedBytes.HIGH_BITS) == 0) {
        at += Long.BYTES;
        continue;
      }
      int size = text[at] >= 0 ? 1 : sequenceSize(text, at, to);
      if (size == 0) {
        return at;
      }
      at += size;
    }
    return to;
  }

  /**
   * The size of a character of several bytes; 0 if it is cut, overlong, a surrogate or past
   * U+10FFFF.
   */
  private static int sequenceSize(byte[] text, int at, int to) {
    int first = text[at] & 0xFF;
    int size = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    if (first < 0xC2 || first > 0xF4 || at + size > to) {
      return 0;
    }
    for (int i = 1; i < size; i++) {
      if ((text[at + i] & 0xC0) != 0x80) {
        return 0;
      }
    }
    int second = text[at + 1] & 0xFF;
    return second >= (first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80)
            && second <= (first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF)
        ? size
        : 0;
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
