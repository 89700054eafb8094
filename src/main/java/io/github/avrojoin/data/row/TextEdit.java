package io.github.avrojoin.data.row;

import java.util.ArrayList;
import java.util.List;

/**
 * What {@link HiddenColumn#TEXT} holds in a result: a row as it was stored, and where it now
 * differs.
 *
 * @param added how many last columns the stored row lacks
 * @param changed the columns whose stored text no longer holds
 */
public record TextEdit(ByteSlice stored, int added, List<String> changed) {
  /** The property of that column which has all that a file holds before its first row. */
  public static final String HEAD = "avrojoin.head";

  public void write(ByteBuilder out) {
    stored.copySizedTo(out);
    out.addLong(added);
    changed.forEach(name -> ByteSlice.of(name).copySizedTo(out));
  }

  public static TextEdit read(ByteSlice in) {
    ByteSlice stored = in.takeSized(new ByteSlice());
    int added = in.takeInt();
    List<String> changed = new ArrayList<>();
    while (!in.isEmpty()) {
      changed.add(in.takeSized(new ByteSlice()).toString());
    }
    return new TextEdit(stored, added, changed);
  }
}
