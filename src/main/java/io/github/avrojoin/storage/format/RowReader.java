package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.row.AbsentFields;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one slice. */
public interface RowReader extends Closeable {
  /** The record of its rows: the wanted columns, and any others that it does not skip. */
  Schema schema();

  /** How many rows it has passed over because they cannot meet the predicates. */
  default long skippedRows() {
    return 0;
  }

  /** The next row, valid until the next call; null after the last. */
  @Nullable Row next() throws IOException;

  /**
   * The offset at which reading began. In a later slice it is a guess, right only if the slice
   * before ends there.
   */
  long start();

  /** The offset of the next row or block. */
  long position();

  /** About how many of the file's stored bytes have been read. */
  long consumed() throws IOException;

  /** Whether the file has no more rows, though it may have more bytes. */
  default boolean reachedEnd() {
    return false;
  }

  /** How many copies of the header it has passed over. */
  default long repeatedHeaders() {
    return 0;
  }

  /**
   * The place of the last row among all of its file, if the layout {@link FileLayout#numbersRows}.
   */
  default long rowIndex() {
    return -1;
  }

  /** The last row as it stands in the file, without its line end. Only text has that. */
  default ByteSlice text() {
    throw new UnsupportedOperationException("the rows are not text");
  }

  /** The fields of the file's schema that the last row leaves out, as JSON may. */
  default AbsentFields absent() throws IOException {
    return new AbsentFields(List.of());
  }
}
