package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps the rows with the least keys, up to some number, however large that is. */
public final class FirstRows implements KeyedSink {
  private final long most;
  private final long slack;
  private final Spill spill;
  private Sorter sorter;
  private long held;
  private long dropped;

  /** The key of a row that is known to be too late. */
  private @Nullable ByteSlice cutOff;

  /** It holds at least {@code slack} rows too many before it sorts them out. */
  public FirstRows(long most, long slack, Spill spill) {
    this.most = most;
    this.slack = Math.max(most, slack);
    this.spill = spill.shared(2);
    sorter = new Sorter(this.spill);
  }

  @Override
  public void accept(ByteSlice key, ByteSlice row) throws IOException {
    if (isTooLate(key)) {
      dropped++;
      return;
    }
    sorter.accept(key, row);
    if (++held - most > slack) {
      Sorter next = new Sorter(spill);
      drainTo(next);
      sorter = next;
    }
  }

  /** Hands over its rows in order. */
  public void drainTo(KeyedSink sink) throws IOException {
    long[] seen = new long[1];
    sorter.drainTo(
        (key, row) -> {
          if (seen[0] < most) {
            sink.accept(key, row);
          } else if (seen[0] == most) {
            cutOff = ByteSlice.of(key.toArray());
          }
          seen[0]++;
        });
    held = Math.min(most, seen[0]);
    dropped += seen[0] - held;
  }

  public long dropped() {
    return dropped;
  }

  /** Whether every key that starts with these bytes is known to be too late. */
  public boolean isTooLate(ByteSlice start) {
    return cutOff != null && start.compareWith(cutOff) >= 0;
  }
}
