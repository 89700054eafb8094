package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.UntypedOrder;

/** Takes the keys and the payloads out of the batches of one side. */
public final class KeyExtractor {
  private final KeyEncoder keys;
  private final int[] carried;
  private final Batch payloads;
  private final RowEncoder encoder;

  public KeyExtractor(SideSpec side) {
    keys = new KeyEncoder(side.input(), side.key());
    carried = side.carried().stream().mapToInt(Integer::intValue).toArray();
    payloads = new Batch(carried.length);
    encoder = new RowEncoder(side.payload());
  }

  public Keys keys(Batch rows) {
    return keys.encode(rows);
  }

  public Batch payloads(Batch rows) {
    return payloads.project(rows, carried);
  }

  /** The payloads as a shuffle or an index holds them. */
  public Flat encodedPayloads(Batch rows) {
    return encoder.encode(payloads(rows));
  }

  public UntypedOrder order() {
    return keys.order();
  }
}
