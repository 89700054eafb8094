package io.github.avrojoin.storage.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.github.avrojoin.common.display.Display;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.tukaani.xz.XZInputStream;

/**
 * The compressions of a whole file of text. Hadoop's own codecs are not used, since they can take a
 * cut or damaged file for a whole one.
 */
public enum Compression implements Unpacking {
  NONE,
  GZIP,
  BZIP2,
  ZSTD,
  XZ,
  ZIP,
  DEFLATE,
  SNAPPY,
  LZ4;

  private static final Pattern BZIP2_START = Pattern.compile("(?s)BZh[1-9](1AY&SY|\u0017rE8P.)");
  private static final Pattern ZSTD_START =
      Pattern.compile("\\(\u00b5/\u00fd|[\\x50-\\x5f]\\*M\u0018");
  private static final int XZ_KIBIBYTES = 256 << 10;

  /**
   * The compression that a file's first bytes announce. Those of Hadoop have no signature, so they
   * need its extension too.
   */
  public static Compression of(byte[] head, String name) {
    String start = new String(head, 0, Math.min(head.length, 10), ISO_8859_1);
    Matcher bzip2 = BZIP2_START.matcher(start);
    // A file that ends within the signature is a cut one, not a line of text.
    if (bzip2.matches() || (bzip2.hitEnd() && start.startsWith("BZh"))) {
      return BZIP2;
    } else if (start.startsWith("\u001f\u008b")) {
      return GZIP;
    } else if (ZSTD_START.matcher(start).lookingAt()) {
      return ZSTD;
    } else if (start.startsWith("\u00fd7zXZ")) {
      return XZ;
    } else if (start.startsWith("PK\u0003\u0004") || start.startsWith("PK\u0005\u0006")) {
      return ZIP;
    } else if (name.endsWith(".deflate") && start.startsWith("x")) {
      return DEFLATE;
    } else if (start.isEmpty() || start.charAt(0) > '\u0003') {
      return NONE;
    }
    return name.endsWith(".snappy") ? SNAPPY : name.endsWith(".lz4") ? LZ4 : NONE;
  }

  @Override
  public String label() {
    return Display.of(this);
  }

  @Override
  public InputStream open(FSDataInputStream stored, long length) throws IOException {
    stored.seek(0);
    if (this == NONE) {
      return stored;
    }
    InputStream in = new BufferedInputStream(stored, 1 << 16);
    return switch (this) {
      case NONE -> in;
      case GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in);
      case XZ -> new XZInputStream(in, XZ_KIBIBYTES);
      case ZIP -> new ZipArchive(stored, length).openOnlyFile();
      case DEFLATE -> inflate(in);
      case SNAPPY -> HadoopBlocks.snappy(in);
      case LZ4 -> HadoopBlocks.lz4(in);
    };
  }

  /** Fails on bytes after the end, which the JDK's stream passes over. */
  private static InputStream inflate(InputStream stored) {
    return new InflaterInputStream(stored) {
      @Override
      public int read(byte[] bytes, int from, int size) throws IOException {
        int read = super.read(bytes, from, size);
        if (read < 0 && (inf.getRemaining() > 0 || in.read() >= 0)) {
          throw new IOException("more bytes follow its end");
        }
        return read;
      }
    };
  }
}
