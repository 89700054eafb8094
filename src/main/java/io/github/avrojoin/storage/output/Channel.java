package io.github.avrojoin.storage.output;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.Serializable;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;

/**
 * One of a job's outputs.
 *
 * @param format of its files, which lack the partition's fields
 * @param rows the record that tasks write to it
 * @param arrangement what gives those rows the columns and partitions of a lake table
 * @param partitionBy the fields, after that, that become {@code k=v} folders
 * @param isFolder whether its parts are published as they are, and not as one file
 */
public record Channel(
    WriteSpec format,
    Schema rows,
    List<RowTransform> arrangement,
    List<Integer> partitionBy,
    boolean isFolder)
    implements Serializable {
  public static final String RESULT = "result";
  public static final String TEXT = "text";
  public static final String REJECTS = "rejects";
  public static final Schema REJECT =
      SchemaBuilder.record("avrojoin.Reject")
          .fields()
          .requiredString("file")
          .requiredLong("offset")
          .requiredString("reason")
          .requiredString("text")
          .endRecord();

  public static Channel of(WriteSpec format, boolean isFolder) {
    return new Channel(format, format.schema(), List.of(), List.of(), isFolder);
  }

  /** The record of the rows that reach its files and folders. */
  Schema arranged() {
    return arrangement.isEmpty() ? rows : arrangement.get(arrangement.size() - 1).output();
  }

  public static String unmatched(int step, Side side) {
    return Display.of(side) + "-unmatched-" + step;
  }
}
