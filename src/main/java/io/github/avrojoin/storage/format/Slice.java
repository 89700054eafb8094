package io.github.avrojoin.storage.format;

import java.io.Serializable;

/** A range of a file's bytes. A row or block belongs to the slice in which it starts. */
public record Slice(DataFile file, long from, long to) implements Serializable {
  public long length() {
    return to - from;
  }

  /** Whether its first row is known; that of a later slice must be searched for. */
  public boolean isFirst() {
    return from <= file.layout().dataStart();
  }
}
