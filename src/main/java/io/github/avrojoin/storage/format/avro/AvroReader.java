package io.github.avrojoin.storage.format.avro;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.EncodedRows;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.FieldSkipper;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.Slice;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the blocks of a container file and leaves their rows encoded. Avro's own reader takes a
 * truncated file for whole and stops at an empty block; this one requires that every block ends in
 * the sync marker and that its rows use exactly its bytes.
 */
final class AvroReader implements BatchReader {
  private static final int SEARCH_BYTES = 16 << 10;

  private final Slice slice;
  private final FSDataInputStream in;
  private final BinaryDecoder framing;
  private final byte[] sync;
  private final BlockCodec codec;
  private final EncodedRows spans;
  private final FieldSkipper[] fields;
  private final ByteBuilder stored = new ByteBuilder();
  private final ByteSlice rows = new ByteSlice();
  private final long start;
  private long blockStart;
  private long position;
  private long rowsLeft;

  AvroReader(Slice slice, AvroLayout layout, FSDataInputStream in) throws IOException {
    this.slice = slice;
    this.in = in;
    framing = DecoderFactory.get().directBinaryDecoder(in, null);
    sync = HexFormat.of().parseHex(layout.sync());
    codec = BlockCodec.named(layout.codec());
    spans = new EncodedRows(layout.schema());
    fields = FieldSkipper.ofFields(layout.schema());
    start = slice.isFirst() ? layout.dataStart() : afterSync(slice.from() - sync.length);
    position = start;
    in.seek(start);
  }

  private long afterSync(long from) throws IOException {
    byte[] window = new byte[SEARCH_BYTES];
    long length = slice.file().length();
    for (long at = from; at + sync.length <= length; at += window.length - sync.length + 1) {
      int size = (int) Math.min(window.length, length - at);
      in.readFully(at, window, 0, size);
      for (int i = 0; i + sync.length <= size; i++) {
        if (window[i] == sync[0]
            && Arrays.equals(window, i, i + sync.length, sync, 0, sync.length)) {
          return at + i + sync.length;
        }
      }
    }
    return length;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    while (rowsLeft == 0) {
      if (!rows.isEmpty()) {
        throw corrupt("it has more bytes than its rows use");
      }
      if (position >= slice.to()) {
        return null;
      }
      readBlock();
    }
    Batch batch;
    try {
      batch = spans.takeFrom(rows, (int) Math.min(rowsLeft, Batch.rowsFor(fields.length)), fields);
    } catch (MalformedRowException e) {
      throw corrupt(String.valueOf(e.getMessage()));
    } catch (IndexOutOfBoundsException e) {
      throw corrupt("a row does not fit the schema");
    }
    if (rows.from > rows.to) {
      throw corrupt("its rows need more bytes than it has");
    }
    rowsLeft -= batch.size();
    return batch;
  }

  private void readBlock() throws IOException {
    blockStart = position;
    int size;
    try {
      rowsLeft = framing.readLong();
      long claimed = framing.readLong();
      if (rowsLeft < 0 || claimed < 0) {
        throw corrupt("its size is negative");
      }
      if (claimed > slice.file().length() - in.getPos() - sync.length) {
        throw new EOFException();
      }
      if (claimed > Limits.AVRO_BLOCK_BYTES) {
        throw corrupt("it is larger than the limit of " + Display.size(Limits.AVRO_BLOCK_BYTES));
      }
      size = (int) claimed;
      in.readFully(stored.reserve(size + sync.length), 0, size + sync.length);
    } catch (EOFException e) {
      throw new RowFault(
          slice.file().name(),
          blockStart,
          0,
          "the file is truncated: it ends within the Avro block at byte "
              + blockStart
              + ". Copy or write it again.");
    } catch (InvalidNumberEncodingException e) {
      throw corrupt("its size cannot be read");
    }
    position = in.getPos();
    if (!Arrays.equals(stored.array(), size, size + sync.length, sync, 0, sync.length)) {
      throw corrupt("it does not end in the file's sync marker");
    }
    rows.set(stored.array(), 0, size);
    try {
      if (size > 0) {
        codec.decompress(rows);
      }
    } catch (IOException | RuntimeException e) {
      throw corrupt(FileSystems.reason(e));
    }
  }

  private RowFault corrupt(String reason) {
    return new RowFault(
        slice.file().name(),
        blockStart,
        0,
        "the Avro block at byte " + blockStart + " is corrupt or cannot be read: " + reason + ".");
  }

  @Override
  public Schema schema() {
    return slice.file().layout().schema();
  }

  @Override
  public long start() {
    return start;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public long consumed() {
    return position - start;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
