package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.AbsentFields;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import java.io.Serializable;
import java.util.List;
import org.apache.avro.Schema;

/** Rows that may leave fields to the earlier rows of their key, as the changes of an upsert do. */
public interface PartialRows extends Serializable {
  /** For one thread. */
  interface Reader {
    /** What a row leaves to earlier ones. */
    AbsentFields gaps(Row row);

    /** The row, carrying the earlier ones that fill its gaps. They come oldest first. */
    ByteSlice carrying(Row row, List<byte[]> earlier);
  }

  Reader bind(Schema rows);
}
