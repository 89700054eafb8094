package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.RowBuffer;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;

/**
 * The classic reduce-side join: it keeps one key's rows of one side, and streams those of the other
 * past them.
 */
final class SortedEqualJoin implements SortedJoin {
  private final Side buildSide;
  private final JoinEmitter emitter;
  private final RowBuffer partners;
  private final ByteBuilder key = new ByteBuilder();
  private final ByteSlice keyView = new ByteSlice();
  private long probeRows;

  SortedEqualJoin(Side buildSide, JoinEmitter emitter, Spill spill) {
    this.buildSide = buildSide;
    this.emitter = emitter;
    partners = new RowBuffer(spill);
  }

  @Override
  public void accept(Side side, ByteSlice rowKey, ByteSlice row) throws IOException {
    if (!rowKey.sameAs(key)) {
      finish();
      rowKey.copyTo(key);
    }
    if (side == buildSide) {
      partners.add(row);
      return;
    }
    if (partners.size() > 1) {
      emitter.repeats(buildSide, rowKey);
    }
    probeRows++;
    settle(side, row, partners.size());
    if (emitter.spec().emitsPairs()) {
      for (ByteSlice partner = partners.first(); partner != null; partner = partners.next()) {
        emitter.pair(side, row, partner);
      }
    }
  }

  private void settle(Side side, ByteSlice row, long partnerCount) throws IOException {
    if (partnerCount > 0) {
      emitter.matched(side, row);
    } else {
      emitter.unmatched(side, row);
    }
  }

  @Override
  public void finish() throws IOException {
    if (key.length() > 0) {
      for (ByteSlice row = partners.first(); row != null; row = partners.next()) {
        settle(buildSide, row, probeRows);
      }
      emitter.key(keyView.set(key), buildSide, partners.size(), probeRows);
    }
    partners.clear();
    key.clear();
    probeRows = 0;
  }

  @Override
  public void close() throws IOException {
    partners.clear();
  }
}
