package io.github.avrojoin.command.discover;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.planner.bind.KeyBinding;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.KeyCandidate;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Finds what two tables join on. It pairs the columns of their samples, and then, since two samples
 * of large tables hardly meet, reads the smaller table once for the best of those.
 */
public final class KeyFinder {
  private static final int MOST_COLUMNS = 200;
  private static final int MOST_TRIED = 16;
  private static final int MOST_COMBINED = 5;
  private static final int MOST_SHOWN = 8;
  private static final int MOST_SCANNED = 4;
  static final long MOST_SCANNED_BYTES = 256 << 20;
  private static final double LEAST_SCORE = 0.12;

  private static final List<UnaryOperator<JoinStep>> OPTIONS =
      List.of(
          JoinStep::withTrimKeys,
          JoinStep::withIgnoreCase,
          JoinStep::withNumericKeys,
          JoinStep::withNormalizeKeys);

  private final TableSample left;
  private final TableSample right;
  private final Configuration conf;

  /** The side that stays a sample. */
  private final Side sampled;

  private final Map<List<Object>, KeyCounts> counted = new HashMap<>();

  private KeyFinder(TableSample left, TableSample right, Configuration conf) {
    this.left = left;
    this.right = right;
    this.conf = conf;
    boolean leftIsLarger =
        left.whole == right.whole
            ? left.table.source().bytes() >= right.table.source().bytes()
            : right.whole;
    sampled = leftIsLarger ? Side.LEFT : Side.RIGHT;
  }

  /** The candidates, best first. */
  public static List<KeyCandidate> find(OpenTable left, OpenTable right, Configuration conf)
      throws IOException {
    return new KeyFinder(new TableSample(left, conf), new TableSample(right, conf), conf).find();
  }

  private List<KeyCandidate> find() throws IOException {
    List<Candidate> candidates = new ArrayList<>();
    for (Candidate.Pair pair : promisingPairs()) {
      tryWithOptions(List.of(pair)).ifPresent(candidates::add);
    }
    candidates.addAll(compounds(candidates));
    List<Candidate> measured =
        sample(sampled.other()).whole
            ? candidates
            : scanned(
                candidates.stream()
                    .sorted(Comparator.comparingDouble(Candidate::promise).reversed())
                    .limit(MOST_SCANNED)
                    .toList());
    double least =
        Math.max(LEAST_SCORE, measured.stream().mapToDouble(Candidate::score).max().orElse(0) / 5);
    // Scores that are all but equal go by the order of the columns.
    return measured.stream()
        .filter(candidate -> candidate.score() >= least && candidate.coverage() >= 0.05)
        .sorted(
            Comparator.comparingDouble(
                candidate -> 1e-3 * candidate.pairs().get(0).left().position - candidate.score()))
        .limit(MOST_SHOWN)
        .map(Candidate::published)
        .toList();
  }

  private TableSample sample(Side side) {
    return side.pick(left, right);
  }

  private List<Candidate.Pair> promisingPairs() {
    List<SampledColumn> rights = SampledColumn.of(right, MOST_COLUMNS);
    Map<Candidate.Pair, Double> promise = new LinkedHashMap<>();
    for (SampledColumn a : SampledColumn.of(left, MOST_COLUMNS)) {
      long[] own = a.values.distinctHashes();
      for (SampledColumn b : rights) {
        Candidate.Pair pair =
            new Candidate.Pair(
                a, b, NameLikeness.of(left.table.name(), a.name, right.table.name(), b.name));
        long shared =
            LongStream.of(own).filter(hash -> b.values.rowsAt(b.values.slotOf(hash)) > 0).count();
        double share = shared / (double) Math.min(a.values.distinct(), b.values.distinct());
        double unique = Math.max(a.values.uniqueness(), b.values.uniqueness());
        boolean mayMeet = !left.whole && !right.whole && unique > 0.9 && a.resembles(b);
        if (shared > 0 || mayMeet || pair.likeness() >= NameLikeness.ALIKE) {
          promise.put(
              pair,
              pair.likeness()
                  + Math.max(share, mayMeet ? 0.3 : 0)
                      * (0.2 + unique)
                      * (shared + 1)
                      / (shared + 5));
        }
      }
    }
    return promise.entrySet().stream()
        .sorted(Map.Entry.<Candidate.Pair, Double>comparingByValue().reversed())
        .limit(MOST_TRIED)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Two or three columns of like names that tell rows apart better than any fewer of them. */
  private List<Candidate> compounds(List<Candidate> singles) {
    List<Candidate> parts =
        singles.stream()
            .filter(
                single ->
                    single.pairs().get(0).likeness() >= 0.5
                        && single.uniqueness() < 1
                        && single.overlap().sharedKeys() > 0)
            .limit(MOST_COMBINED)
            .sorted(Comparator.comparingInt(single -> single.pairs().get(0).left().position))
            .toList();
    Map<Integer, Candidate> tried = new LinkedHashMap<>();
    List<Candidate> compounds = new ArrayList<>();
    for (int set = 1; set < 1 << parts.size(); set++) {
      int members = set;
      List<Candidate.Pair> pairs =
          IntStream.range(0, parts.size())
              .filter(i -> (members >> i & 1) != 0)
              .mapToObj(i -> parts.get(i).pairs().get(0))
              .toList();
      double without =
          tried.entrySet().stream()
              .filter(fewer -> (fewer.getKey() & ~members) == 0)
              .mapToDouble(fewer -> fewer.getValue().uniqueness())
              .max()
              .orElse(0);
      boolean apart =
          pairs.stream().flatMap(pair -> Stream.of(pair.left(), pair.right())).distinct().count()
              == 2L * pairs.size();
      Optional<Candidate> found =
          pairs.size() <= 3 && apart && without < 1 ? tryWithOptions(pairs) : Optional.empty();
      found.ifPresent(candidate -> tried.put(members, candidate));
      found
          .filter(
              candidate ->
                  pairs.size() > 1 && candidate.uniqueness() > Math.min(0.999, 1.05 * without))
          .ifPresent(compounds::add);
    }
    return compounds;
  }

  /** The candidate with the fewest options that match about as many rows as all of them do. */
  private Optional<Candidate> tryWithOptions(List<Candidate.Pair> pairs) {
    Optional<Candidate> exact = attempt(pairs, 0);
    if (exact.isPresent()
        && pairs.size() == 1
        && matchedRows(exact.get()) >= 0.99 * looselyMatchedRows(pairs.get(0))) {
      return exact;
    }
    long most = attempt(pairs, (1 << OPTIONS.size()) - 1).map(KeyFinder::matchedRows).orElse(0L);
    return IntStream.range(0, 1 << OPTIONS.size())
        .boxed()
        .sorted(Comparator.comparingInt(Integer::bitCount))
        .map(
            options ->
                attempt(pairs, options).filter(candidate -> matchedRows(candidate) >= 0.99 * most))
        .filter(Optional::isPresent)
        .findFirst()
        .flatMap(found -> found);
  }

  private static long matchedRows(Candidate candidate) {
    return matchedRows(candidate.overlap().keys(), candidate.overlap().partners());
  }

  private long looselyMatchedRows(Candidate.Pair pair) {
    KeyCounts own = sampled.pick(pair.left(), pair.right()).values;
    return matchedRows(own, own.partners(sampled.pick(pair.right(), pair.left()).values));
  }

  private static long matchedRows(KeyCounts keys, int[] partners) {
    return IntStream.range(0, partners.length)
        .filter(slot -> partners[slot] > 0)
        .mapToLong(keys::rowsAt)
        .sum();
  }

  /** Empty if the columns cannot be compared so. {@code options} has a bit for each one. */
  private Optional<Candidate> attempt(List<Candidate.Pair> pairs, int options) {
    JoinStep step = JoinStep.of(right.table.request());
    for (Candidate.Pair pair : pairs) {
      step = step.on(pair.left().name, pair.right().name);
    }
    for (int i = 0; i < OPTIONS.size(); i++) {
      step = (options >> i & 1) != 0 ? OPTIONS.get(i).apply(step) : step;
    }
    KeyBinding keys;
    try {
      keys = KeyBinding.of(step, left.table, right.table);
    } catch (Problem incomparable) {
      return Optional.empty();
    }
    KeyCounts own = count(sampled, keys);
    KeyCounts theirs = count(sampled.other(), keys);
    TableSample other = sample(sampled.other());
    return Optional.of(
        new Candidate(
            pairs,
            step,
            keys.spec(Side.LEFT),
            keys.spec(Side.RIGHT),
            new Overlap(
                sampled,
                sample(sampled),
                own,
                theirs,
                own.partners(theirs),
                other.scale,
                other.rows.size())));
  }

  private KeyCounts count(Side side, KeyBinding keys) {
    return counted.computeIfAbsent(
        List.of(side, keys.spec(side)), absent -> sample(side).count(keys.spec(side)));
  }

  /**
   * The candidates, with the rows of the smaller table tallied against the sample of the larger.
   */
  private List<Candidate> scanned(List<Candidate> candidates) throws IOException {
    Side side = sampled.other();
    List<Integer> read =
        candidates.stream()
            .flatMap(candidate -> candidate.key(side).columns().stream())
            .map(column -> column.path().get(0))
            .distinct()
            .sorted()
            .toList();
    if (read.isEmpty()) {
      return List.of();
    }
    SourceTable table = Stage.reading(sample(side).table, read, List.of()).asTable().orElseThrow();
    List<KeySpec> specs =
        candidates.stream().map(candidate -> candidate.key(side)).distinct().toList();
    int[] specOf =
        candidates.stream().mapToInt(candidate -> specs.indexOf(candidate.key(side))).toArray();
    KeyCounts[] keys =
        candidates.stream().map(candidate -> candidate.overlap().keys()).toArray(KeyCounts[]::new);
    List<Tally> tallies = Collections.synchronizedList(new ArrayList<>());
    Sampler.Coverage coverage =
        Sampler.scan(
            table,
            MOST_SCANNED_BYTES,
            conf,
            RejectSink.DISCARD,
            () -> {
              Tally tally =
                  new Tally(
                      specs.stream()
                          .map(
                              spec ->
                                  KeyEncoder.onTrial(
                                      table.scan().output(), spec.moved(read::indexOf)))
                          .toArray(KeyEncoder[]::new),
                      specOf,
                      keys);
              tallies.add(tally);
              return tally;
            });
    Tally all = tallies.stream().reduce(Tally::plus).orElseThrow();
    return IntStream.range(0, candidates.size())
        .mapToObj(
            i ->
                candidates
                    .get(i)
                    .with(
                        new Overlap(
                            sampled,
                            sample(sampled),
                            keys[i],
                            candidates.get(i).overlap().otherKeys(),
                            all.partners[i],
                            coverage.scale(),
                            all.rows)))
        .toList();
  }
}
