package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.Spill;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/** When two rows are partners, and what follows from that for indexing, sorting and planning. */
public sealed interface MatchCondition extends Serializable
    permits MatchCondition.Equal, AsOf, Range, Similar {
  /**
   * How many of the key's last parts are compared by order or by likeness. Partners are equal in
   * the others.
   */
  int orderedParts();

  /** Finds the partners of a row among these pages of the build side. */
  RowIndex index(JoinSpec spec, List<Page> pages);

  /** Joins rows that arrive in key order, the build side's first. */
  SortedJoin sortedJoin(Side buildSide, JoinEmitter emitter, Spill spill);

  /** The side that must be the build side, if the two are not alike. */
  Optional<Side> buildSide();

  /** Whether a key is expected to repeat, so that its rows are not worth counting. */
  boolean repeatsByDesign();

  /** What stands before "join" in a plan's description, with its space. */
  String qualifier();

  /** Why stored buckets cannot be merged. */
  Optional<String> obstacleToMerging();

  /** Why a hot key's rows cannot be spread over the reducers. */
  Optional<String> obstacleToSpreading();

  /** Why a Bloom filter of the keys is of no use. */
  default Optional<String> obstacleToFiltering() {
    return Optional.empty();
  }

  /**
   * The heap that its index takes, for rows whose entries and whose keys alone have so many bytes.
   */
  default long heapBytes(long entryBytes, long keyBytes, long rows) {
    return RowIndex.heapBytes(entryBytes, rows);
  }

  /** The same for the rows of a page. */
  default long heapBytes(Page page) {
    return RowIndex.heapBytes(page.entries().length(), page.rows());
  }

  /** Throws if the untyped values that all tasks have met do not suit it. */
  default void check(UntypedOrder order) {}

  /** Partners have the same key. */
  record Equal() implements MatchCondition {
    @Override
    public int orderedParts() {
      return 0;
    }

    @Override
    public RowIndex index(JoinSpec spec, List<Page> pages) {
      RowIndex numbers = NumberIndex.of(pages);
      return numbers != null ? numbers : new HashTable(pages);
    }

    @Override
    public SortedJoin sortedJoin(Side buildSide, JoinEmitter emitter, Spill spill) {
      return new SortedEqualJoin(buildSide, emitter, spill);
    }

    @Override
    public Optional<Side> buildSide() {
      return Optional.empty();
    }

    @Override
    public boolean repeatsByDesign() {
      return false;
    }

    @Override
    public String qualifier() {
      return "";
    }

    @Override
    public Optional<String> obstacleToMerging() {
      return Optional.empty();
    }

    @Override
    public Optional<String> obstacleToSpreading() {
      return Optional.empty();
    }
  }
}
