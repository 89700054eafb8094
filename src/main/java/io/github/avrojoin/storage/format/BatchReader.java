package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import java.io.Closeable;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one slice. */
public interface BatchReader extends Closeable {
  /** The record of its rows: the wanted columns, and any others that it does not skip. */
  Schema schema();

  /** The next rows, at least one and valid until the next call; null after the last. */
  @Nullable Batch next() throws IOException;

  /** How many rows it has passed over because they cannot meet the predicates. */
  default long skippedRows() {
    return 0;
  }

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
   * The place of the last batch's first row among all of its file, if the layout {@link
   * FileLayout#numbersRows}.
   */
  default long firstRowIndex() {
    return -1;
  }

  /**
   * The last batch's values of the request's {@link HiddenColumn}; null if the format has nothing
   * to say in it.
   */
  default @Nullable Flat hidden() {
    return null;
  }
}
