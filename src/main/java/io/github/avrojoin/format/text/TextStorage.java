package io.github.avrojoin.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * How the text of a file is stored. Whatever that is, it is read as UTF-8, and offsets count those
 * bytes.
 *
 * @param compression "gzip", "bzip2" or empty
 * @param encoding the name of the charset
 */
record TextStorage(String compression, String encoding) implements Serializable {
  private static final Pattern BZIP2_START = Pattern.compile("(?s)BZh[1-9](1AY&SY|\u0017rE8P.)");

  boolean isPlain() {
    return compression.isEmpty() && isUtf8();
  }

  private boolean isUtf8() {
    return encoding.equals(UTF_8.name());
  }

  /** The compression that a file's first bytes announce. */
  static String compressionOf(byte[] head) {
    String start = new String(head, 0, Math.min(head.length, 10), ISO_8859_1);
    Matcher bzip2 = BZIP2_START.matcher(start);
    // A file that ends within the signature is a cut one, not a line of text.
    boolean isBzip2 = bzip2.matches() || (bzip2.hitEnd() && start.startsWith("BZh"));
    return start.startsWith("\u001f\u008b") ? "gzip" : isBzip2 ? "bzip2" : "";
  }

  InputStream decompress(InputStream stored) throws IOException {
    // Not Hadoop's codecs: its bzip2 searches for each block's marker, and so drops a block whose
    // marker is damaged or cut without a word.
    return switch (compression) {
      case "gzip" ->
          GzipCompressorInputStream.builder()
              .setInputStream(new BufferedInputStream(stored, 1 << 16))
              .setDecompressConcatenated(true)
              .get();
      case "bzip2" -> new BZip2CompressorInputStream(new BufferedInputStream(stored), true);
      default -> stored;
    };
  }

  /**
   * The text as UTF-8. Bytes that are not in the encoding make a read throw {@link
   * CharacterCodingException}.
   */
  InputStream open(InputStream stored) throws IOException {
    InputStream bytes = decompress(stored);
    if (isUtf8()) {
      return bytes;
    }
    Reader text = new InputStreamReader(bytes, Charset.forName(encoding).newDecoder());
    return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
  }
}
