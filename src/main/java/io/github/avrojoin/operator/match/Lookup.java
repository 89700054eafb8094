package io.github.avrojoin.operator.match;

import io.github.avrojoin.operator.sort.PageCursor;

/** One thread's room for looking up a batch of keys. */
final class Lookup {
  /** For each key, the first of its partners or -1. */
  int[] found = {};

  /** The address of a row that has the key, or -1, where finding it has read one. */
  long[] addresses = {};

  /** How many partners each key has, where an index has repeated keys. */
  int[] partners = {};

  /** What one step of the search has loaded for the next. */
  long[] loaded = {};

  /** The keys that one step has left for the next. */
  int[] pending = {};

  final PageCursor cursor = new PageCursor();

  /** Storing what was read ahead makes those reads happen. */
  long touched;

  void makeRoom(int keys) {
    if (found.length < keys) {
      found = new int[keys];
      addresses = new long[keys];
      loaded = new long[keys];
      pending = new int[keys];
      partners = new int[keys];
    }
  }
}
