package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.KeySpec;
import java.io.Serializable;
import java.util.List;
import org.apache.avro.Schema;

/**
 * What a join does with the rows of one side.
 *
 * @param name what messages call its rows
 * @param input the rows as they arrive
 * @param carried the fields of the input that are needed after matching
 * @param payload the record of those fields
 * @param unique whether a repeated key breaks an expectation
 * @param keepsUnmatched whether the rows without a partner are written aside
 */
public record SideSpec(
    String name,
    Schema input,
    KeySpec key,
    List<Integer> carried,
    Schema payload,
    boolean unique,
    boolean keepsUnmatched)
    implements Serializable {
  /** The field of the input that holds the first part of the key. */
  public int firstKeyField() {
    return key.columns().get(0).path().get(0);
  }
}
