package io.github.avrojoin.storage.format;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** How one file holds its rows: all that a task needs to read any part of it. */
public interface FileLayout extends Serializable {
  /** The record of the rows, with all their columns. */
  Schema schema();

  /** The offset of the first row or block. */
  long dataStart();

  /** Whether reading can start in the middle. */
  boolean splittable();

  /** Reads the rows that start within the slice. The reader closes the stream. */
  BatchReader open(Slice slice, ScanRequest request, FSDataInputStream in, RejectSink rejects)
      throws IOException;

  /**
   * The only offsets at which a slice has anything to start with, in order; none if any will do.
   */
  default List<Long> splitPoints() {
    return List.of();
  }

  /** Whether a reader can only guess at the first row of a later slice. */
  default boolean guessesRowStarts() {
    return false;
  }

  /** Whether a reader consumes many rows' bytes at once, so that a sample must finish its slice. */
  default boolean readsBlocks() {
    return true;
  }

  /** Whether the reader of any slice knows how many of the file's rows lie before it. */
  default boolean numbersRows() {
    return false;
  }

  /** What is known of the file's rows without reading them. Only the driver knows it. */
  default FileSummary summary() {
    return FileSummary.NONE;
  }

  /** The file's place in a bucketed table. */
  default @Nullable Bucket bucket() {
    return null;
  }

  default StoredForm storedForm() {
    return StoredForm.UNWRITABLE;
  }

  /** The format and dialect, as {@code inspect} shows them: pairs of a label and its text. */
  Map<String, String> facts();

  /**
   * The same file under a schema that differs only as {@link GivenTypes} makes it. A layout that
   * ignores it converts only what loses nothing.
   */
  default FileLayout withSchema(Schema given) {
    return this;
  }

  /**
   * Whether its reader gives times in the unit that {@link #withSchema} asks for, through {@link
   * GivenTimes}.
   */
  default boolean readsTimesInAnyUnit() {
    return false;
  }

  /** The columns that are known to be null in every row. Only the driver knows them. */
  default Set<String> nullColumns() {
    return Set.of();
  }

  /**
   * For the columns whose type does not say it all, what their numbers count, such as a duration's
   * unit. Only the driver knows it.
   */
  default Map<String, String> units() {
    return Map.of();
  }

  /**
   * The zones of a column of whole numbers, dates or times, which together are the whole file; none
   * if it has no statistics.
   */
  default List<Zone> zones(DataFile file, int column, Configuration conf) throws IOException {
    return List.of();
  }
}
