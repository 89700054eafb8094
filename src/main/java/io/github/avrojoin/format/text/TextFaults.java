package io.github.avrojoin.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.RowFault;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.row.Limits;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Finds and words the faults of text that stop a job whether or not it keeps rejects. */
public final class TextFaults {
  private final String file;
  private final Storage storage;
  private final Spelling spelling;
  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private final CharBuffer decoded = CharBuffer.allocate(1024);

  public TextFaults(String file, Storage storage, Spelling spelling) {
    this.file = file;
    this.storage = storage;
    this.spelling = spelling;
  }

  /** Throws if the current row is not UTF-8, or leaves it unknown where the next one starts. */
  public void check(Tokenizer row, Dialect dialect, long line) {

    Message reason =
        switch (row.flaw()) {
          case NONE, TEXT_AFTER_QUOTE ->
              row.isAscii() || isUtf8(row.text()) ? null : notIn(UTF_8.name());
          case UNCLOSED_QUOTE ->
              Message.of(
                  "the quote that opens here is not closed before the file ends or the row passes"
                      + " the limit of {}.{}",
                  Words.size(Limits.TEXT_ROW_BYTES),
                  quoteAdvice());
          case RUNAWAY_QUOTE ->
              Message.of(
                  "the quote that opens here is not closed: it runs on to a later line and ends in"
                      + " the middle of a cell.{}",
                  quoteAdvice());
          case TOO_LONG ->
              Message.of(
                  "the row is longer than the limit of {}.", Words.size(Limits.TEXT_ROW_BYTES));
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
                  : escapeAdvice(row.text().toString(), dialect, spelling)));
    }
  }

  /** A sentence to follow the fault of a row, if a backslash in it may be meant as an escape. */
  public static Message escapeAdvice(String row, Dialect dialect, Spelling spelling) {
    boolean escapes =
        dialect.escape().isEmpty()
            && (row.endsWith("\\")
                || row.contains("\\\"")
                || row.contains("\\" + dialect.separator()));
    return escapes
        ? Message.of(
            " If a backslash escapes the next character, add {} with '\\'.",
            spelling.option("escape"))
        : Message.NONE;
  }

  /** Whether {@link #check} has nothing to look at, which is so for nearly every row. */
  public static boolean isPlain(Tokenizer row) {
    return row.flaw() == Tokenizer.Flaw.NONE && row.isAscii();
  }

  public boolean isUtf8(Span text) {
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
  public RowFault explain(IOException failure, long offset) throws IOException {
    if (failure instanceof CharacterCodingException) {
      return new RowFault(file, offset, 0, notIn(storage.encoding()));
    }
    if (storage.compression().isEmpty()) {
      throw failure;
    }
    return new RowFault(
        file,
        offset,
        0,
        "the "
            + storage.compression()
            + " data is truncated or corrupt ("
            + Disk.reason(failure)
            + ").");
  }

  private Message quoteAdvice() {
    return Message.of(
        " Close it, or use {} with none if quotes are plain characters.", spelling.option("quote"));
  }

  private Message notIn(String encoding) {
    return Message.of(
        "the bytes are not {} text. Name the file's encoding, such as windows-1252 or GBK, with"
            + " {}.",
        encoding,
        spelling.option("encoding"));
  }
}
