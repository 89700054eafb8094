package io.github.avrojoin.storage.lake;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** One snapshot of a table, as its own library reads it. */
interface TableLog {
  /** Such as "version 3". */
  String snapshot();

  LakeSchema columns();

  /** Its data files with their deletes, which are loaded only for those that are wanted. */
  List<ListedFile> files(Predicate<ListedFile> wanted) throws IOException;

  /**
   * The table, to build a version on this one. Throws if it has a feature that writing in this way
   * would not honour.
   */
  LakeTarget target(WriteMode mode);
}
