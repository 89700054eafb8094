package io.github.avrojoin.storage.lake;

import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.format.StoredField;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.Path;

/**
 * A version of a table that is yet to be committed: how its files must be, and how they become part
 * of it.
 */
public interface NextVersion {
  /** The record of its columns. */
  Schema rows();

  /** How each of those is stored. */
  List<StoredField> stored();

  /** What gives the rows further fields to be partitioned by. */
  List<RowTransform> partitioning();

  /** The fields, after that, which tell a row's partition and are in no file. */
  List<Integer> partitionBy();

  /**
   * Moves the files into the table, and commits them.
   *
   * @param kept the files that stay in a {@linkplain WriteMode#REVISE revised} table
   * @param staged where a new table at a path is put together, to be moved there whole
   * @return false if another writer came first, so that nothing was committed
   */
  boolean commit(List<NewFile> files, Set<Path> kept, Optional<Path> staged) throws IOException;
}
