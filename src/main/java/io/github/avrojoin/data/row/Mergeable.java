package io.github.avrojoin.data.row;

import java.io.Serializable;

/** A partial result of one task, which the driver adds up with those of the others. */
public interface Mergeable<T> extends Serializable {
  void merge(T other);
}
