package io.github.avrojoin.strategy;

import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Shuffle;
import io.github.avrojoin.job.Shuffled;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.Side;
import io.github.avrojoin.match.SortedJoin;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Span;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.avro.Schema;

/**
 * The classic reduce-side join. Each row travels alone, as a branch of the union of the two tables'
 * records. Hadoop sorts by key and then by side, so the reducer meets a key's right rows first and
 * streams the left ones.
 */
record OrderedWork(JoinRules rules) implements Work {
  private static final int TIE_BREAK_BYTES = Integer.BYTES + Long.BYTES;

  /** A record with one field: the union. */
  Schema valueSchema() {
    Schema left = rules.left().payload();
    Schema right = rules.right().payload();
    right =
        left.getFullName().equals(right.getFullName())
            ? Records.of(right.getFullName() + "Right", Column.of(right))
            : right;
    return Records.of(
        "avrojoin.JoinValue", List.of(Column.of("row", Schema.createUnion(left, right))));
  }

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    StepTask step = StepTask.grouped(task, rules);
    Shuffle shuffle = task.shuffle();
    Bytes order = new Bytes();
    Bytes value = new Bytes();
    AtomicLong position = new AtomicLong();
    for (Piece piece : split) {
      Side side = Pass.sideOf(piece);
      step.read(
          piece,
          (key, row) -> {
            order.clear();
            key.copyTo(order);
            order.add(side.other().branch());
            // Hadoop's sort is not stable. This keeps the rows of a key in the order of their
            // files.
            order.addBigEndian(task.index(), Integer.BYTES);
            order.addBigEndian(position.getAndIncrement(), Long.BYTES);
            value.clear();
            value.addLong(side.branch());
            row.copyTo(value);
            shuffle.send(0, order.span(), value.span());
          });
    }
    step.finish();
  }

  @Override
  public void reduce(Task task, Shuffled input) throws IOException {
    StepTask step = StepTask.grouped(task, rules);
    long rows = 0;
    try (SortedJoin join = SortedJoin.of(Side.RIGHT, step.outcomes, task.spill())) {
      for (; input.next(); rows++) {
        Span key = input.order();
        key.to -= 1 + TIE_BREAK_BYTES;
        Span value = input.value();
        join.accept(value.takeInt() == Side.LEFT.branch() ? Side.LEFT : Side.RIGHT, key, value);
      }
      join.finish();
    }
    task.notes().count(Pass.reducerRows(rules, 0), rows);
    step.finish();
  }
}
