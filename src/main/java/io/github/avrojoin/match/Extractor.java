package io.github.avrojoin.match;

import io.github.avrojoin.key.KeyEncoder;
import io.github.avrojoin.key.UntypedOrder;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.row.Splice;

/** Takes the key and the payload out of each row of one side. */
public final class Extractor {
  private final KeyEncoder keys;
  private final Splice projection;

  public Extractor(SideRules side) {
    keys = new KeyEncoder(side.input(), side.key());
    projection = Splice.projecting(side.input(), side.carried());
  }

  /** Reads the row's key, and says whether it can match anything. */
  public boolean readKey(Row row) {
    return keys.encode(row);
  }

  public Span key() {
    return keys.key();
  }

  public Span equalPart() {
    return keys.equalPart();
  }

  public Span payload(Row row) {
    return projection.apply(row);
  }

  public UntypedOrder order() {
    return keys.order();
  }
}
