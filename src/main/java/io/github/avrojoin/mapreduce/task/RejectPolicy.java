package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.storage.format.RejectSink;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What becomes of bad rows.
 *
 * @param kept whether the job goes on after one
 * @param most how many a run may have
 */
public record RejectPolicy(boolean kept, long most) implements Serializable {
  /** A sink that passes bad rows on until there are too many. */
  public RejectSink guarding(RejectSink sink) {
    if (!kept) {
      return RejectSink.STOP;
    }
    AtomicLong seen = new AtomicLong();
    return (fault, text) -> {
      if (seen.incrementAndGet() > most) {
        throw fault.followedBy(tooMany());
      }
      sink.reject(fault, text);
    };
  }

  public Message tooMany() {
    return Message.of(
        "There are more bad rows than the {} that --max-rejects allows.", Display.number(most));
  }
}
