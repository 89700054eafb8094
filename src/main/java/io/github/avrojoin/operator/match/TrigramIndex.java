package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.Trigrams;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Texts under their rarest trigrams. Two sets that are similar enough share a trigram among the
 * first few of each, so only those prefixes are indexed and looked up. A candidate is then ruled
 * out by its size, by where that trigram lies in both sets, or by their signatures; the few that
 * are left are compared.
 *
 * <p>A pair counts only under the first trigram that it shares. So it is found once, also by
 * several indexes that each have a share of the trigrams.
 */
final class TrigramIndex extends SearchIndex {
  /** A signature, three ints, and its share of the buckets. */
  static final int POSTING_BYTES = 24;

  private static final int SAMPLED_TEXTS = 50_000;

  private final Similar condition;
  private final int equalParts;
  private final TrigramOrder order;
  private final LongPredicate isOwn;

  /** The first row of each different key, the smallest set first. */
  private final int[] rows;

  /** The tokens of each of those. */
  private final long[][] sets;

  /** Where the postings of each bucket of hashes start, and then their number. */
  private final int[] bucketStarts;

  // Each posting has its set, that set's size, how many of its tokens are not before this one, and
  // its signature.
  private final int[] owners;
  private final int[] sizes;
  private final int[] rests;
  private final long[] signatures;

  /**
   * An index of some pages.
   *
   * @param given the order, or null for one by these texts
   * @param isOwn whether a token of this hash is among its share
   */
  TrigramIndex(
      Similar condition,
      int equalParts,
      List<Page> pages,
      @Nullable TrigramOrder given,
      LongPredicate isOwn) {
    super(pages);
    this.condition = condition;
    this.equalParts = equalParts;
    this.isOwn = isOwn;
    groupEqualKeys(pages);
    int[] firsts = IntStream.range(0, size()).filter(this::isFirst).toArray();
    order = given == null ? sample(firsts) : given;
    long[][] all = tokenize(firsts);
    long[] bySize =
        IntStream.range(0, firsts.length)
            .mapToLong(key -> (long) all[key].length << Integer.SIZE | key)
            .sorted()
            .toArray();
    rows = LongStream.of(bySize).mapToInt(entry -> firsts[(int) entry]).toArray();
    sets = LongStream.of(bySize).mapToObj(entry -> all[(int) entry]).toArray(long[][]::new);
    long prefixes =
        Stream.of(sets)
            .mapToLong(set -> Similar.prefixLength(set.length, condition.threshold()))
            .sum();
    bucketStarts = new int[(int) Long.highestOneBit(Math.min(prefixes, 1 << 28) + 1) + 1];
    forEachPosting((set, place, bucket) -> bucketStarts[bucket]++);
    Arrays.parallelPrefix(bucketStarts, Math::addExact);
    int count = bucketStarts[bucketStarts.length - 1];
    owners = new int[count];
    sizes = new int[count];
    rests = new int[count];
    signatures = new long[count];
    long[] bySet =
        Stream.of(sets).mapToLong(set -> SimilarKey.signature(set, set.length)).toArray();
    forEachPosting(
        (set, place, bucket) -> {
          int posting = --bucketStarts[bucket];
          owners[posting] = set;
          sizes[posting] = sets[set].length;
          rests[posting] = sets[set].length - place;
          signatures[posting] = bySet[set];
        });
  }

  private void groupEqualKeys(List<Page> pages) {
    HashTable keys = new HashTable(pages);
    int[] groups = new int[size()];
    walk(
        (firstRow, some) -> {
          ByteSlice key = new ByteSlice();
          for (int i = 0; i < some.size(); i++) {
            groups[firstRow + i] = keys.groupOf(some.get(i, key));
          }
        });
    regroup(groups, size());
  }

  private TrigramOrder sample(int[] firsts) {
    TrigramOrder.Sample sample = new TrigramOrder.Sample(equalParts);
    PageCursor cursor = new PageCursor();
    for (int key = 0; key < firsts.length; key += 1 + firsts.length / SAMPLED_TEXTS) {
      sample.add(read(firsts[key], cursor).key);
    }
    return sample.order();
  }

  private long[][] tokenize(int[] firsts) {
    long[][] all = new long[firsts.length][];
    int parts = cores();
    inParallel(
        parts,
        part -> {
          SimilarKey parsed = new SimilarKey(equalParts);
          PageCursor cursor = new PageCursor();
          for (int key = part; key < firsts.length; key += parts) {
            parsed.of(read(firsts[key], cursor).key, order);
            all[key] = Arrays.copyOf(parsed.tokens, parsed.size);
          }
        });
    return all;
  }

  @FunctionalInterface
  private interface PostingVisitor {
    void visit(int set, int place, int bucket);
  }

  /** The largest set comes first, since buckets are filled from their ends. */
  private void forEachPosting(PostingVisitor visitor) {
    SimilarKey parsed = new SimilarKey(equalParts);
    PageCursor cursor = new PageCursor();
    for (int set = sets.length - 1; set >= 0; set--) {
      long equalHash = parsed.equalHash(read(rows[set], cursor).key);
      for (int place = Similar.prefixLength(sets[set].length, condition.threshold()) - 1;
          place >= 0;
          place--) {
        long hash = SimilarKey.hash(equalHash, sets[set][place]);
        if (isOwn.test(hash)) {
          visitor.visit(set, place, bucketOf(hash));
        }
      }
    }
  }

  private int bucketOf(long hash) {
    return (int) hash & (bucketStarts.length - 2);
  }

  @Override
  TrigramSearch search() {
    return new TrigramSearch();
  }

  /** It can also say how similar the partners are. */
  final class TrigramSearch implements Search {
    private final SimilarKey probe = new SimilarKey(equalParts);
    private final PageCursor cursor = new PageCursor();
    private final ByteSlice equalPart = new ByteSlice();

    /**
     * What a partner must reach. Where only the best are wanted, it rises with each that is found.
     */
    private double least;

    @Override
    public void find(ByteSlice key, Selection partners) {
      probe.of(key, order);
      least = condition.threshold();
      long signature = SimilarKey.signature(probe.tokens, probe.size);
      for (int place = 0; place < Similar.prefixLength(probe.size, least); place++) {
        long hash = probe.hash(place);
        if (isOwn.test(hash)) {
          scan(bucketOf(hash), place, signature, partners);
        }
      }
    }

    /** Where only the best are wanted, the similarity of the last partners; else the threshold. */
    double least() {
      return least;
    }

    private void scan(int bucket, int place, long signature, Selection partners) {
      int size = probe.size;
      int rest = size - place;
      double similarity = Similar.lenient(least);
      // Sets of a and b tokens must share this part of a + b.
      double needed = similarity / (1 + similarity);
      int from = firstOfSize(bucketStarts[bucket], bucketStarts[bucket + 1], similarity * size);
      int to = firstOfSize(from, bucketStarts[bucket + 1], Math.floor(rest / needed) - size + 1);
      for (int posting = from; posting < to; posting++) {
        int both = size + sizes[posting];
        int mostShared =
            Math.min(rests[posting], (both - Long.bitCount(signature ^ signatures[posting])) >> 1);
        if (mostShared >= needed * both) {
          compare(posting, place, partners);
        }
      }
    }

    private int firstOfSize(int from, int to, double size) {
      while (from < to) {
        int middle = (from + to) >>> 1;
        if (sizes[middle] < size) {
          from = middle + 1;
        } else {
          to = middle;
        }
      }
      return from;
    }

    private void compare(int posting, int place, Selection partners) {
      long[] set = sets[owners[posting]];
      int own = set.length - rests[posting];
      if (set[own] != probe.tokens[place]
          || Trigrams.shared(probe.tokens, 0, place, set, 0, own) > 0) {
        return;
      }
      double similarity =
          Trigrams.similarity(
              Trigrams.shared(probe.tokens, place, probe.size, set, own, set.length),
              probe.size,
              set.length);
      int row = rows[owners[posting]];
      if (similarity < least
          || KeyBytes.prefix(read(row, cursor).key, equalParts, equalPart)
                  .compareWith(probe.equalPart)
              != 0) {
        return;
      }
      if (condition.best() && similarity > least) {
        least = similarity;
        partners.reset(0);
      }
      partners.add(row);
    }
  }
}
