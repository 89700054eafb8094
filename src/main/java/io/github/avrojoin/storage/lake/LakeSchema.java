package io.github.avrojoin.storage.lake;

import io.github.avrojoin.storage.format.SharedValue;
import java.util.List;
import org.apache.avro.Schema;

/** The columns of a table at one snapshot. */
final class LakeSchema implements SharedValue {
  /** The start of the paths by which nested records are named. */
  static final String ROOT = "avrojoin.row";

  private static final long serialVersionUID = 1L;

  final List<LakeField> fields;
  final Schema record;

  LakeSchema(List<LakeField> fields) {
    this.fields = fields;
    record = LakeField.record("avrojoin.Row", fields);
  }

  /** The column of this exact name. */
  LakeField field(String name) {
    return fields.stream().filter(field -> field.name().equals(name)).findFirst().orElseThrow();
  }
}
