package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.storage.format.Compression;
import io.github.avrojoin.storage.format.Unpacking;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.charset.Charset;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * How the text of a file is stored. Whatever that is, it is read as UTF-8, and offsets count those
 * bytes.
 *
 * @param encoding the name of the charset
 */
record TextStorage(Unpacking unpacking, String encoding) implements Serializable {
  boolean isPacked() {
    return !unpacking.equals(Compression.NONE);
  }

  boolean isPlain() {
    return !isPacked() && isUtf8();
  }

  private boolean isUtf8() {
    return encoding.equals(UTF_8.name());
  }

  /**
   * The unpacked bytes as UTF-8. Those that are not in the encoding make a read throw {@link
   * java.nio.charset.CharacterCodingException}.
   */
  InputStream decode(InputStream bytes) throws IOException {
    if (isUtf8()) {
      return bytes;
    }
    Reader text = new InputStreamReader(bytes, Charset.forName(encoding).newDecoder());
    return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
  }
}
