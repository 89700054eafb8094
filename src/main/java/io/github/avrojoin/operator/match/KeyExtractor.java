package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;

/** Takes the key and the payload out of each row of one side. */
public final class KeyExtractor {
  private final KeyEncoder keys;
  private final Splicer projection;

  public KeyExtractor(SideSpec side) {
    keys = new KeyEncoder(side.input(), side.key());
    projection = Splicer.projecting(side.input(), side.carried());
  }

  /** Reads the row's key, and says whether it can match anything. */
  public boolean readKey(Row row) {
    return keys.encode(row);
  }

  public ByteSlice key() {
    return keys.key();
  }

  public ByteSlice equalPart() {
    return keys.equalPart();
  }

  public ByteSlice payload(Row row) {
    return projection.apply(row);
  }

  public UntypedOrder order() {
    return keys.order();
  }
}
