package io.github.avrojoin.storage.lake;

import io.github.avrojoin.data.row.Column;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** A table that can be given a new version, or its first. */
public interface LakeTarget {
  /** Its folder. Empty for a new table, whose catalog is yet to choose one. */
  Optional<Path> folder();

  /** None if it is new. */
  List<Column> columns();

  /** The columns that it is partitioned by, or their transforms. */
  List<String> partitionedBy();

  /**
   * Plans the version, and writes nothing.
   *
   * @param added the columns that it gains
   * @param partitionBy names some of those, if the table is new
   */
  NextVersion next(List<Column> added, List<String> partitionBy);
}
