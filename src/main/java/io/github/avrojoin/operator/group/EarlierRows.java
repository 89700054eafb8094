package io.github.avrojoin.operator.group;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.AbsentFields;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/**
 * The rows that have lost first place in a group, but give a field that all better ones leave out.
 */
final class EarlierRows {
  /** {@code tied} says that a row which differs has the same rank. */
  private record Entry(Key rank, Key row, boolean tied) {}

  private static final Comparator<Entry> BEST_FIRST =
      Comparator.comparing(Entry::rank)
          .thenComparing(Entry::row)
          .thenComparing(entry -> !entry.tied);

  private final List<Entry> entries = new ArrayList<>();

  void add(ByteSlice rank, ByteSlice row, boolean tied) {
    entries.add(new Entry(new Key(rank), new Key(row), tied));
  }

  /** Drops those that fill none of the gaps that the best row, and each better one, leave. */
  void prune(AbsentFields ofBest, Function<ByteSlice, AbsentFields> gaps) {
    List<Entry> all = entries.stream().sorted(BEST_FIRST).toList();
    entries.clear();
    AbsentFields open = ofBest;
    AbsentFields rest = ofBest;
    Entry previous = null;
    for (Entry entry : all) {
      boolean sameRank = previous != null && previous.rank.equals(entry.rank);
      boolean copy = sameRank && requireNonNull(previous).row.equals(entry.row);
      open = sameRank ? open : rest;
      AbsentFields own = gaps.apply(entry.row.slice());
      if (!copy && open.paths().stream().anyMatch(path -> entry.tied || !own.covers(path))) {
        entries.add(entry);
        rest = rest.alsoIn(own);
      }
      previous = entry;
    }
  }

  /** Whether two of them differ and have one rank. */
  boolean hasTie() {
    return entries.stream().anyMatch(Entry::tied)
        || entries.stream().map(Entry::rank).distinct().count() < entries.size();
  }

  List<byte[]> oldestFirst() {
    return entries.stream()
        .sorted(BEST_FIRST.reversed())
        .map(entry -> entry.row.slice().toArray())
        .toList();
  }

  void write(ByteBuilder partial) {
    partial.addLong(entries.size());
    for (Entry entry : entries) {
      partial.add(entry.tied ? 1 : 0);
      entry.rank.slice().copySizedTo(partial);
      entry.row.slice().copySizedTo(partial);
    }
  }

  int heapBytes() {
    return entries.stream()
        .mapToInt(entry -> 96 + entry.rank.slice().length() + entry.row.slice().length())
        .sum();
  }
}
