package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.fs.WorkFile;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** The format in which the data files of Delta and Iceberg tables are written. */
public interface TableFileFormat extends WritableFormat {
  /** How to write files that store the record's fields in this way. */
  WriteSpec storing(List<StoredField> fields, WriteSpec spec);

  /** Reads the statistics of a file that was written with rows of this record. */
  FileMetrics metrics(WorkFile file, Schema rows, Configuration conf) throws IOException;
}
