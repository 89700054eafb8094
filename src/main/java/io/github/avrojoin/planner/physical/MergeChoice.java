package io.github.avrojoin.planner.physical;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.storage.table.Buckets;
import io.github.avrojoin.storage.table.SourceTable;
import java.util.Optional;

/**
 * What the files of two tables say for or against merging them, before any row is read.
 *
 * @param reason empty unless both tables have buckets, when users will wonder about a merge
 */
record MergeChoice(Verdict verdict, Optional<Message> reason) {
  static final MergeChoice NONE = new MergeChoice(Verdict.NO, Optional.empty());

  /** An open bucket has a buffer for its file, and one block both compressed and not. */
  private static final long OPEN_BUCKET_BYTES = 256 << 10;

  enum Verdict {
    YES,
    UNLESS_BROADCAST_FITS,
    NO
  }

  static MergeChoice asked(SourceTable left, SourceTable right) {
    return new MergeChoice(
        Verdict.YES, Optional.of(Message.plain("as asked; " + sorted(left, right))));
  }

  static MergeChoice weigh(JoinSpec spec, SourceTable left, SourceTable right, Capacity capacity) {
    if (!Buckets.anyIn(left) || !Buckets.anyIn(right)) {
      return NONE;
    }
    Optional<Message> obstacle = MergeCheck.obstacle(spec, left, right);
    if (obstacle.isPresent()) {
      return against(obstacle.get());
    }
    int fewer = Math.min(left.files().size(), right.files().size());
    int open = 1 + Math.max(left.files().size(), right.files().size()) / fewer;
    if (open * OPEN_BUCKET_BYTES > capacity.mapHeap() / 2) {
      return against(
          Message.plain(
              "a task would hold "
                  + Display.count(open, "bucket")
                  + " open, in up to "
                  + Display.size(open * OPEN_BUCKET_BYTES)
                  + " of its "
                  + Display.size(capacity.mapHeap())));
    }
    return new MergeChoice(
        fewer >= capacity.slots() ? Verdict.YES : Verdict.UNLESS_BROADCAST_FITS,
        Optional.of(Message.plain(sorted(left, right))));
  }

  /** The choice, once it is known whether a broadcast could be had. */
  MergeChoice given(boolean broadcastFits) {
    if (verdict != Verdict.UNLESS_BROADCAST_FITS) {
      return this;
    }
    return broadcastFits
        ? against(Message.plain("a table has fewer buckets than there are cores to keep busy"))
        : new MergeChoice(Verdict.YES, reason);
  }

  private static MergeChoice against(Message why) {
    return new MergeChoice(Verdict.NO, Optional.of(Message.of("no merge: {}", why)));
  }

  private static String sorted(SourceTable left, SourceTable right) {
    return "both tables are sorted in buckets by their keys ("
        + Display.number(left.files().size())
        + " and "
        + Display.number(right.files().size())
        + "), so they are merged with no shuffle";
  }
}
