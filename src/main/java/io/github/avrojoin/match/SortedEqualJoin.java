package io.github.avrojoin.match;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;

/**
 * The classic reduce-side join: it keeps one key's rows of one side, and streams those of the other
 * past them.
 */
final class SortedEqualJoin implements SortedJoin {
  private final Side buffered;
  private final Outcomes outcomes;
  private final RowBuffer partners;
  private final Bytes key = new Bytes();
  private final Span keyView = new Span();
  private final Span streamedRow = new Span();
  private final KeyedSink pair;
  private final KeyedSink account;
  private long streamedRows;

  SortedEqualJoin(Side buffered, Outcomes outcomes, Spill spill) {
    this.buffered = buffered;
    this.outcomes = outcomes;
    partners = new RowBuffer(spill);
    pair = (none, row) -> outcomes.pair(buffered, row, streamedRow);
    account = (none, row) -> account(buffered, row, streamedRows);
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
      streamedRow.set(row);
      partners.forEach(pair);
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
      partners.forEach(account);
      outcomes.key(keyView.set(key), buffered, partners.size(), streamedRows);
    }
    partners.clear();
    key.clear();
    streamedRows = 0;
  }
}
