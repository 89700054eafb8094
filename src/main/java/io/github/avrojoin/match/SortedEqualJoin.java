package io.github.avrojoin.match;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;

/**
 * The classic reduce-side join: it keeps one key's rows of one side, and streams those of the other
 * past them.
 */
public final class SortedEqualJoin implements SortedJoin {
  private final Side buffered;
  private final Outcomes outcomes;
  private final RowBuffer partners;
  private final Bytes key = new Bytes();
  private final Span keyView = new Span();
  private long streamedRows;

  public SortedEqualJoin(Side buffered, Outcomes outcomes, Spill spill) {
    this.buffered = buffered;
    this.outcomes = outcomes;
    partners = new RowBuffer(spill);
  }

  @Override
  public void accept(Side side, Span rowKey, Span row) throws IOException {
    if (!rowKey.sameAs(key)) {
      finish();
      rowKey.copyTo(key);
    }
    if (side == buffered) {
      partners.add(row);
      return;
    }
    streamedRows++;
    account(side, row, partners.size());
    if (outcomes.rules().emitsPairs()) {
      for (Span partner = partners.first(); partner != null; partner = partners.next()) {
        outcomes.pair(side, row, partner);
      }
    }
  }

  private void account(Side side, Span row, long partnerCount) throws IOException {
    if (partnerCount > 0) {
      outcomes.matched(side, row);
    } else {
      outcomes.unmatched(side, row);
    }
  }

  @Override
  public void finish() throws IOException {
    if (key.length() > 0) {
      for (Span row = partners.first(); row != null; row = partners.next()) {
        account(buffered, row, streamedRows);
      }
      outcomes.key(keyView.set(key), buffered, partners.size(), streamedRows);
    }
    partners.clear();
    key.clear();
    streamedRows = 0;
  }

  @Override
  public void close() throws IOException {
    partners.clear();
  }
}
