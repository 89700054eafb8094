package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.Unpacking;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/** The first rows of a text file, which can be read again in each dialect that is tried. */
final class FileHead implements Closeable {
  private static final int ROWS = 100;
  private static final int ENOUGH_BYTES = 64 << 10;
  private static final int MAGIC_BYTES = 512;
  private static final int BOM_BYTES = 3;

  /** The first line by which Excel is told the delimiter. */
  private static final Pattern SEP_LINE =
      Pattern.compile("\uFEFF?(\"?)sep=([^\\r\\n\\w\"])\\1\\2*+[\\r\\n]", Pattern.CASE_INSENSITIVE);

  private final String file;
  private final TextStorage storage;
  private final boolean marked;
  private final TextFaults faults;
  private final InputStream text;
  private final int footerLines;
  private long start;
  private long linesSkipped;
  private boolean crLf;
  private Optional<String> declaredDelimiter = Optional.empty();

  FileHead(
      InputFile input,
      Unpacking unpacking,
      FSDataInputStream stored,
      Table options,
      ValueFormat valueFormat)
      throws IOException {
    file = input.name();
    footerLines = options.skipFooter().orElse(0);
    byte[] magic = input.head(unpacking, stored);
    ForeignFormats.refuseBinary(file, magic);
    String mark =
        BOMInputStream.builder()
            .setByteArray(magic)
            .setByteOrderMarks(
                ByteOrderMark.UTF_8,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE)
            .get()
            .getBOMCharsetName();
    marked = mark != null;
    storage =
        new TextStorage(unpacking, mark != null ? mark : options.encoding().orElse(UTF_8).name());
    faults = new TextFaults(file, storage, valueFormat);
    text = new BufferedInputStream(storage.decode(input.unpack(unpacking, stored)));
    try {
      findStart(options, valueFormat);
    } catch (IOException e) {
      throw faults.explain(e, 0);
    }
  }

  private void findStart(Table options, ValueFormat valueFormat) throws IOException {
    text.mark(Integer.MAX_VALUE);
    String first = new String(text.readNBytes(MAGIC_BYTES), UTF_8);
    if (first.indexOf(0) >= 0 && !marked && options.encoding().isEmpty()) {
      throw Problem.invalid(
          Message.of(
              "{} is neither Avro nor UTF-8 text: it has zero bytes. If it is UTF-16, say UTF-16LE"
                  + " or UTF-16BE with {}; say UTF-8 to read it as it is.",
              file,
              valueFormat.option("encoding")));
    }
    start = first.startsWith("\uFEFF") ? BOM_BYTES : 0;
    crLf = firstLineEndsInCrLf();
    if (options.delimiter().isEmpty()) {
      ForeignFormats.refuseJson(file, first.substring(start > 0 ? 1 : 0));
    }
    Matcher sep = SEP_LINE.matcher(first);
    declaredDelimiter = sep.lookingAt() ? Optional.of(sep.group(2)) : Optional.empty();
    int skip = options.skip().orElse(declaredDelimiter.isPresent() ? 1 : 0);
    Tokenizer lines = rewind(Dialect.LINES);
    while (linesSkipped < skip && lines.next()) {
      linesSkipped++;
    }
    start = lines.nextOffset();
  }

  private boolean firstLineEndsInCrLf() throws IOException {
    text.reset();
    int next = text.read();
    for (int read = 0;
        next >= 0 && next != '\n' && next != '\r' && read < Limits.TEXT_ROW_BYTES;
        read++) {
      next = text.read();
    }
    return next == '\r' && text.read() == '\n';
  }

  boolean endsLinesInCrLf() {
    return crLf;
  }

  private Tokenizer rewind(Dialect dialect) throws IOException {
    text.reset();
    text.skipNBytes(start);
    return new Tokenizer(FooterTrimmer.trim(text, footerLines, dialect), start, dialect);
  }

  /** The rows in a dialect that may be the wrong one. */
  List<HeadRow> rows(Dialect dialect) throws IOException {
    List<HeadRow> rows = new ArrayList<>();

    boolean afterBlank = false;
    try {
      Tokenizer tokens = rewind(dialect);
      while (rows.size() < ROWS
          && (rows.size() < 3 || tokens.nextOffset() - start < ENOUGH_BYTES)
          && tokens.next()) {
        if (tokens.isBlank()) {
          afterBlank |= !tokens.isComment();
          continue;
        }
        int width =
            tokens.flaw() == Tokenizer.Flaw.NONE ? Math.min(tokens.cells(), Limits.COLUMNS + 1) : 0;
        BitSet quoted = new BitSet();
        IntStream.range(0, width).filter(tokens::isQuoted).forEach(quoted::set);
        rows.add(
            new HeadRow(
                tokens.strings(width),
                quoted,
                tokens.nextOffset(),
                linesSkipped + tokens.linesBefore() + 1,
                linesSkipped + tokens.linesRead(),
                afterBlank,
                width > 0 && tokens.hasStrayQuote()));
        afterBlank = false;
      }
    } catch (IOException e) {
      throw faults.explain(e, 0);
    }
    return rows;
  }

  /** Throws the first fault of encoding, quoting or size in the rows up to this offset. */
  void check(Dialect dialect, long end) throws IOException {
    Tokenizer tokens = rewind(dialect);
    while (tokens.nextOffset() < end && tokens.next()) {
      faults.check(tokens, dialect, linesSkipped + tokens.linesBefore() + 1);
    }
  }

  String file() {
    return file;
  }

  /** The delimiter that the file's first line names. */
  Optional<String> declaredDelimiter() {
    return declaredDelimiter;
  }

  TextStorage storage() {
    return storage;
  }

  boolean hasByteOrderMark() {
    return marked;
  }

  long start() {
    return start;
  }

  long linesSkipped() {
    return linesSkipped;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
