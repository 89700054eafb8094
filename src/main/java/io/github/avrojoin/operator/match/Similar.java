package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.Spill;
import java.util.List;
import java.util.Optional;

/**
 * A left row's partners are the right rows of its key whose texts share enough {@link Trigrams}
 * with its own. The text is the key's last part.
 *
 * @param threshold the least similarity
 * @param best whether a left row keeps only the most similar
 */
public record Similar(double threshold, boolean best) implements MatchCondition {
  /** Filters are this much too lenient, so that rounding never makes them drop a pair. */
  private static final double LENIENCE = 1e-9;

  @Override
  public int orderedParts() {
    return 1;
  }

  @Override
  public RowIndex index(JoinSpec spec, List<Page> pages) {
    return new TrigramIndex(this, spec.equalParts(), pages, null, share -> true);
  }

  @Override
  public SortedJoin sortedJoin(Side buildSide, JoinEmitter emitter, Spill spill) {
    return new SortedLinkJoin(emitter, spill);
  }

  @Override
  public Optional<Side> buildSide() {
    return best ? Optional.of(Side.RIGHT) : Optional.empty();
  }

  @Override
  public boolean repeatsByDesign() {
    return true;
  }

  @Override
  public String qualifier() {
    return "";
  }

  @Override
  public Optional<String> obstacleToMerging() {
    return Optional.of("buckets do not bring similar texts together");
  }

  @Override
  public Optional<String> obstacleToSpreading() {
    return Optional.of("similar texts are spread by their trigrams");
  }

  @Override
  public Optional<String> obstacleToFiltering() {
    return Optional.of("similar texts have no equal keys");
  }

  /** A text has about a trigram for each byte, and those of its prefix have a posting too. */
  @Override
  public long heapBytes(long entryBytes, long keyBytes, long rows) {
    return RowIndex.heapBytes(entryBytes, 2 * rows)
        + (long) (keyBytes * (Long.BYTES + TrigramIndex.POSTING_BYTES * (1 - threshold)));
  }

  @Override
  public long heapBytes(Page page) {
    long keyBytes = 0;
    for (PageCursor entry = new PageCursor().over(page.entries()); entry.next(); ) {
      keyBytes += entry.key.length();
    }
    return heapBytes(page.entries().length(), keyBytes, page.rows());
  }

  /**
   * How many of a set's rarest trigrams are sure to include one that it shares with any set which
   * is so similar.
   */
  static int prefixLength(int size, double similarity) {
    return Math.min(size, size - (int) Math.ceil(lenient(similarity) * size) + 1);
  }

  static double lenient(double similarity) {
    return similarity * (1 - LENIENCE);
  }
}
