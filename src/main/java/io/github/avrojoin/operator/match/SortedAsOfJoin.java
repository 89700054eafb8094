package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.RowBuffer;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.spec.Direction;
import java.io.IOException;

/**
 * An as-of join over rows in the order of key and time. It holds the latest right row, and the left
 * rows since then if they may take the next one.
 */
final class SortedAsOfJoin implements SortedJoin {
  private static final ByteSlice NONE = new ByteSlice();

  private final AsOf condition;
  private final JoinEmitter emitter;
  private final RowBuffer waiting;
  private final ByteBuilder entry = new ByteBuilder();
  private final PageCursor cursor = new PageCursor();
  private Right latest = new Right();
  private Right next = new Right();

  private static final class Right {
    final ByteBuilder key = new ByteBuilder();
    final ByteBuilder row = new ByteBuilder();
    boolean tied;
    long takers;
  }

  SortedAsOfJoin(AsOf condition, JoinEmitter emitter, Spill spill) {
    this.condition = condition;
    this.emitter = emitter;
    waiting = new RowBuffer(spill);
  }

  @Override
  public void accept(Side side, ByteSlice key, ByteSlice row) throws IOException {
    if (side == Side.RIGHT) {
      next.tied = key.sameAs(latest.key);
      if (next.tied && latest.takers > 0) {
        throw AsOf.tie(emitter.spec(), key);
      }
      key.copyTo(next.key);
      row.copyTo(next.row);
      finish();
    } else if (condition.direction() == Direction.BACKWARD) {
      match(key, row, NONE);
    } else {
      entry.clear();
      PageCursor.append(key, row, entry);
      waiting.add(entry.slice());
    }
  }

  private void match(ByteSlice key, ByteSlice row, ByteSlice after) throws IOException {
    AsOf.Choice choice = condition.choose(emitter.spec(), key, latest.key.slice(), after);
    if (choice == AsOf.Choice.NEITHER) {
      emitter.ungrouped(Side.LEFT, key, row);
      return;
    }
    Right partner = choice == AsOf.Choice.BEFORE ? latest : next;
    if (partner.tied) {
      throw AsOf.tie(emitter.spec(), partner.key.slice());
    }
    partner.takers++;
    emitter.matched(Side.LEFT, row);
    emitter.pair(Side.LEFT, row, partner.row.slice());
  }

  /** Settles the waiting rows and the latest right one, whose place the next then takes. */
  @Override
  public void finish() throws IOException {
    for (ByteSlice left = waiting.first(); left != null; left = waiting.next()) {
      cursor.at(left.array, left.from);
      match(cursor.key, cursor.row, next.key.slice());
    }
    waiting.clear();
    Right done = latest;
    if (done.key.length() > 0) {
      emitter.settled(Side.RIGHT, done.key.slice(), done.row.slice(), done.takers);
    }
    done.key.clear();
    done.row.clear();
    done.takers = 0;
    latest = next;
    next = done;
  }

  @Override
  public void close() throws IOException {
    waiting.clear();
  }
}
