package io.github.avrojoin.storage.format;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/** Works out the schema of one table, and how to read each of its files. */
public interface Describer {
  /**
   * A table as its files have it, without the columns that folders add.
   *
   * @param untyped the text columns that no type was given for
   * @param typesUsed those of the request's types that name one of its columns
   */
  record Description(
      List<DataFile> files, Schema schema, Set<String> untyped, Set<String> typesUsed) {}

  /**
   * Looks at a file, reading as little as it can. The caller closes the stream, and runs what is
   * given back in the order of the files.
   */
  Runnable look(InputFile file, FSDataInputStream in) throws IOException;

  /** Whether several threads may look at files at once. */
  default boolean looksInParallel() {
    return true;
  }

  Description finish();
}
