package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;

/** Takes the bad rows of a text file. */
@FunctionalInterface
public interface RejectSink {
  RejectSink DISCARD = (fault, text) -> {};
  RejectSink STOP =
      (fault, text) -> {
        throw fault.followedBy(Message.of("To keep bad rows aside and go on, add --rejects PATH."));
      };

  void reject(RowFault fault, ByteSlice text) throws IOException;
}
