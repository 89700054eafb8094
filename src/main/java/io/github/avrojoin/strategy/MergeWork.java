package io.github.avrojoin.strategy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.avrojoin.format.Bucket;
import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Rows;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.Cursor;
import io.github.avrojoin.match.Extractor;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.Outcomes;
import io.github.avrojoin.match.SortedJoin;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.table.Buckets;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Merges the buckets of one task, and checks on the way that they are what their metadata says. */
public record MergeWork(JoinRules rules, Side buffered, int groups) implements Work {
  /** Equal keys lie in buckets of one group. */
  public static int groupOf(DataFile bucket, int groups) {
    return requireNonNull(Buckets.bucketOf(bucket)).index() % groups;
  }

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    StepTask step = StepTask.grouped(task, rules);
    Map<Integer, List<Piece>> byGroup =
        split.stream()
            .collect(
                groupingBy(piece -> groupOf(piece.slice().file(), groups), TreeMap::new, toList()));
    try (SortedJoin join = SortedJoin.of(buffered, step.outcomes, task.spill())) {
      for (List<Piece> group : byGroup.values()) {
        merge(
            cursor(task, group, buffered, step.outcomes),
            cursor(task, group, buffered.other(), step.outcomes),
            join);
      }
    }
    step.finish();
  }

  private void merge(Cursor first, Cursor second, SortedJoin join) throws IOException {
    boolean hasFirst = first.next();
    boolean hasSecond = second.next();
    while (hasFirst || hasSecond) {
      if (hasFirst && (!hasSecond || first.key().compareWith(second.key()) <= 0)) {
        join.accept(buffered, first.key(), first.row());
        hasFirst = first.next();
      } else {
        join.accept(buffered.other(), second.key(), second.row());
        hasSecond = second.next();
      }
    }
    join.finish();
  }

  private Cursor cursor(Task task, List<Piece> group, Side side, Outcomes outcomes)
      throws IOException {
    List<Cursor> buckets = new ArrayList<>();
    for (Piece piece : group) {
      if (piece.input().side() == side) {
        buckets.add(new BucketCursor(task.open(piece), piece.slice().file(), side, outcomes));
      }
    }
    return Cursor.merge(buckets);
  }

  private static final class BucketCursor implements Cursor {
    private final Rows rows;
    private final DataFile file;
    private final Bucket bucket;
    private final Side side;
    private final Outcomes outcomes;
    private final Extractor extractor;
    private final Bytes previous = new Bytes();
    private final Span previousView = new Span();
    private Span payload = new Span();

    public BucketCursor(Rows rows, DataFile file, Side side, Outcomes outcomes) {
      this.rows = rows;
      this.file = file;
      this.side = side;
      this.outcomes = outcomes;
      bucket = requireNonNull(Buckets.bucketOf(file));
      extractor = new Extractor(outcomes.rules().side(side));
    }

    @Override
    public boolean next() throws IOException {
      for (Row row = rows.next(); row != null; row = rows.next()) {
        boolean canMatch = extractor.readKey(row);
        payload = extractor.payload(row);
        if (canMatch) {
          check(extractor.key());
          return true;
        }
        outcomes.nullKey(side, payload);
      }
      return false;
    }

    private void check(Span key) {
      int order = key.compareWith(previousView.set(previous));
      if (order == 0) {
        return;
      }
      if (order < 0 || Hashes.storedBucket(key, bucket.count()) != bucket.index()) {
        throw Problem.badData(
            Message.of(
                "{} is not the sorted bucket that its metadata says: the key {}{}.\n"
                    + "Write the table again with --bucket-by, or join it with --strategy"
                    + " repartition.",
                file.name(),
                Words.quote(outcomes.rules().describe(key)),
                order < 0 ? " is out of order" : " belongs to another"));
      }
      previous.clear();
      key.copyTo(previous);
    }

    @Override
    public Span key() {
      return extractor.key();
    }

    @Override
    public Span row() {
      return payload;
    }
  }
}
