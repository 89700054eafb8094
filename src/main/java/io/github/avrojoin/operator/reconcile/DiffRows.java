package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.expression.Conversions;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.NullTests;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.data.value.Widening;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.Pairs;
import io.github.avrojoin.operator.match.ResultRows;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Compares the two rows of each key.
 *
 * @param keys where the key's columns are in the payloads. With none, the rows were paired by all
 *     their cells, and each payload ends in its number of copies.
 * @param shown the columns that follow {@code change} in the result
 * @param wholeRows false if those are followed by a column's name and its two values
 * @param onlyOld the columns that have no partner, for the report
 * @param onlyNew likewise
 */
public record DiffRows(
    List<JoinSpec.Source> keys,
    List<ComparedColumn> compared,
    List<JoinSpec.Source> shown,
    boolean wholeRows,
    List<String> onlyOld,
    List<String> onlyNew)
    implements ResultRows {
  /** The fields that follow the keys in a result with a row for each cell. */
  public static final List<String> CELL_FIELDS = List.of("column", "old", "new");

  @Override
  public Optional<String> needsUniqueKeysFor() {
    return keys.isEmpty() ? Optional.empty() : Optional.of("a diff");
  }

  @Override
  public Builder bind(JoinSpec spec, BatchSink result) {
    return new Comparer(this, spec, result);
  }

  private static final class Comparer implements Builder {
    private static final ByteSlice ADDED = ByteSlice.of("added");
    private static final ByteSlice REMOVED = ByteSlice.of("removed");
    private static final ByteSlice CHANGED = ByteSlice.of("changed");

    private final DiffRows diff;
    private final BatchingSink result;
    private final DiffStats stats = new DiffStats();
    private final Payload old;
    private final Payload fresh;
    private final PairComparison comparison;
    private final PickedRows oldPicked;
    private final PickedRows newPicked;
    private final Selection all = new Selection();
    private final ByteBuilder out = new ByteBuilder();
    private final ByteBuilder key = new ByteBuilder();

    Comparer(DiffRows diff, JoinSpec spec, BatchSink sink) {
      this.diff = diff;
      result = new BatchingSink(spec.result(), sink);
      Schema oldRows = spec.left().payload();
      Schema newRows = spec.right().payload();
      old =
          new Payload(
              oldRows, diff.shown.stream().map(JoinSpec.Source::left).toList(), spec.result());
      fresh =
          new Payload(
              newRows, diff.shown.stream().map(JoinSpec.Source::right).toList(), spec.result());
      comparison = new PairComparison(diff.compared, spec);
      oldPicked = new PickedRows(spec, Side.LEFT);
      newPicked = new PickedRows(spec, Side.RIGHT);
    }

    @Override
    public void emit(Pairs pairs) throws IOException {
      Selection unequal = diff.keys.isEmpty() ? all(pairs.size()) : comparison.unequal(pairs);
      stats.same += pairs.size() - unequal.size();
      oldPicked.pick(pairs, unequal);
      newPicked.pick(pairs, unequal);
      for (int i = 0; i < unequal.size(); i++) {
        ByteSlice left = oldPicked.get(i);
        ByteSlice right = newPicked.get(i);
        if (left == null || right == null || diff.keys.isEmpty()) {
          emitSurplus(left, right);
        } else {
          old.row.wrap(left);
          fresh.row.wrap(right);
          emitChange(unequal.positions()[i]);
        }
      }
      result.flush();
    }

    private Selection all(int size) {
      all.reset(size);
      for (int pair = 0; pair < size; pair++) {
        all.add(pair);
      }
      return all;
    }

    private void emitSurplus(@Nullable ByteSlice left, @Nullable ByteSlice right)
        throws IOException {
      long before = copies(old, left);
      long after = copies(fresh, right);
      stats.same += Math.min(before, after);
      stats.added += Math.max(0, after - before);
      stats.removed += Math.max(0, before - after);
      for (long copy = Math.abs(after - before); copy > 0; copy--) {
        start(after > before ? ADDED : REMOVED, after > before ? fresh : old);
        for (int i = 0; !diff.wholeRows && i < CELL_FIELDS.size(); i++) {
          addText(null);
        }
        result.accept(out.slice());
      }
    }

    private long copies(Payload side, @Nullable ByteSlice payload) {
      if (payload == null) {
        return 0;
      }
      side.row.wrap(payload);
      return diff.keys.isEmpty()
          ? side.row.from(side.printers.length - 1, new ByteSlice()).takeLong()
          : 1;
    }

    private void emitChange(int pair) throws IOException {
      describeKey();
      for (int column = 0; column < diff.compared.size(); column++) {
        if (comparison.differs(pair, column)) {
          emitCell(diff.compared.get(column));
        }
      }
      stats.changed++;
      if (diff.wholeRows) {
        start(CHANGED, fresh);
        result.accept(out.slice());
      }
    }

    private void describeKey() {
      key.clear();
      for (int i = 0; i < diff.keys.size(); i++) {
        key.addText(i == 0 ? "" : ", ");
        Objects.requireNonNullElse(fresh.text(diff.keys.get(i).right()), ByteSlice.of("null"))
            .copyTo(key);
      }
    }

    private void emitCell(ComparedColumn column) throws IOException {
      ByteSlice before = old.text(column.old().field());
      ByteSlice after = fresh.text(column.fresh().field());
      stats.changedCell(column, key.slice(), before, after);
      if (!diff.wholeRows) {
        start(CHANGED, fresh);
        addText(ByteSlice.of(column.name()));
        addText(before);
        addText(after);
        result.accept(out.slice());
      }
    }

    private void start(ByteSlice change, Payload side) {
      out.clear();
      change.copySizedTo(out);
      side.shown.apply(side.row).copyTo(out);
    }

    private void addText(@Nullable ByteSlice text) {
      out.addLong(text == null ? 0 : 1);
      if (text != null) {
        text.copySizedTo(out);
      }
    }

    @Override
    public void finish(TaskStats task) {
      task.add(DiffStats.Id.DIFF, stats);
    }
  }

  /** The current row of one side. */
  private static final class Payload {
    final Row row;
    final Splicer shown;
    final @Nullable Printer[] printers;
    private final Schema record;
    private final ByteBuilder text = new ByteBuilder();

    Payload(Schema record, List<Integer> shownFields, Schema result) {
      this.record = record;
      row = new Row(record);
      printers = new Printer[record.getFields().size()];
      Splicer.Builder splice =
          new Splicer.Builder(
              record,
              record,
              (from, to) ->
                  KeyDomain.of(to).isPresent()
                      ? Widening.between(from, to)
                      : Conversions.lossless(from, to, ValueFormat.PLAIN).orElseThrow());
      for (int i = 0; i < shownFields.size(); i++) {
        splice.first(shownFields.get(i), result.getFields().get(i + 1).schema());
      }
      shown = splice.build();
    }

    /** A field as it is printed, until the next call. */
    @Nullable ByteSlice text(int field) {
      if (NullTests.of(record, field).test(row)) {
        return null;
      }
      Printer printer = printers[field];
      if (printer == null) {
        printer = Printers.of(record.getFields().get(field).schema());
        printers[field] = printer;
      }
      text.clear();
      printer.print(row.from(field, new ByteSlice()), text);
      return text.slice();
    }
  }
}
