package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.operator.sort.KeyedSink;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Gives the columns of each group, and then its aggregates. With all columns and no aggregates, it
 * keeps one of each equal row.
 *
 * @param by the positions of the group's columns
 */
public record Totals(
    Schema input, List<Integer> by, List<Aggregate> aggregates, Schema output, String description)
    implements Grouping {
  public static Totals distinct(Schema rows) {
    return new Totals(
        rows,
        IntStream.range(0, rows.getFields().size()).boxed().toList(),
        List.of(),
        rows,
        "distinct");
  }

  @Override
  public boolean isGlobal() {
    return by.isEmpty();
  }

  @Override
  public Grouper bind() {
    return new Adder(this);
  }

  private static final class Adder implements Grouper {
    private static final byte[] NONE = {};

    private final Totals totals;
    private final Splicer groupColumns;
    private final Recoder[] keyParts;
    private final List<Supplier<Accumulator>> accumulators;
    private final Map<Integer, BiPredicate<Row, ByteBuilder>> distinctValues =
        new LinkedHashMap<>();
    private final ByteBuilder key = new ByteBuilder();
    private final ByteBuilder mark = new ByteBuilder();
    private final ByteBuilder out = new ByteBuilder();
    private final ByteSlice view = new ByteSlice();
    private final ByteSlice keyView = new ByteSlice();

    Adder(Totals totals) {
      this.totals = totals;
      List<Column> columns = Column.of(totals.input);
      groupColumns = Splicer.projecting(totals.input, totals.by);
      keyParts =
          totals.by.stream()
              .map(field -> ContentKey.of(columns.get(field).type()))
              .toArray(Recoder[]::new);
      accumulators =
          totals.aggregates.stream().map(aggregate -> aggregate.accumulators(columns)).toList();
      for (int i = 0; i < accumulators.size(); i++) {
        if (totals.aggregates.get(i).function() == Aggregate.Function.COUNT_DISTINCT) {
          distinctValues.put(i, totals.aggregates.get(i).valueKeys(columns));
        }
      }
    }

    @Override
    public ByteSlice key(Row row) {
      key.clear();
      for (int i = 0; i < keyParts.length; i++) {
        keyParts[i].recode(row.from(totals.by.get(i), view), key);
      }
      return keyView.set(key);
    }

    @Override
    public void marks(Row row, ByteSlice groupKey, KeyedSink sink) throws IOException {
      if (distinctValues.isEmpty()) {
        return;
      }
      for (Map.Entry<Integer, BiPredicate<Row, ByteBuilder>> values : distinctValues.entrySet()) {
        mark.clear();
        groupKey.copyTo(mark);
        mark.addLong(values.getKey());
        if (values.getValue().test(row, mark)) {
          out.clear();
          out.addLong(groupKey.length());
          out.addLong(values.getKey());
          sink.accept(mark.slice(), out.slice());
        }
      }
    }

    @Override
    public Group newGroup() {
      return new Sums();
    }

    private final class Sums extends Group {
      private final Accumulator[] parts = new Accumulator[accumulators.size()];

      /** Of values that are equal but stored differently, such as 0.0 and -0.0, the least bytes. */
      private byte[] values = NONE;

      Sums() {
        for (int i = 0; i < parts.length; i++) {
          parts[i] = accumulators.get(i).get();
        }
      }

      @Override
      void add(Row row) {
        offer(groupColumns.apply(row));
        for (Accumulator part : parts) {
          part.add(row);
        }
      }

      private void offer(ByteSlice other) {
        if (!other.isEmpty()
            && (values.length == 0 || other.compareWith(ByteSlice.of(values)) < 0)) {
          values = other.toArray();
        }
      }

      @Override
      void merge(ByteSlice partial) {
        offer(partial.takeSized(view));
        for (Accumulator part : parts) {
          part.merge(partial);
        }
      }

      @Override
      void countDistinct(int aggregate) {
        ((Accumulator.Count) parts[aggregate]).count++;
      }

      @Override
      void write(ByteBuilder partial) {
        ByteSlice.of(values).copySizedTo(partial);
        for (Accumulator part : parts) {
          part.write(partial);
        }
      }

      @Override
      ByteSlice result(ByteSlice groupKey) {
        out.clear();
        out.add(values);
        for (Accumulator part : parts) {
          part.finish(out);
        }
        return out.slice();
      }

      @Override
      int heapBytes() {
        int bytes = 64 + values.length;
        for (Accumulator part : parts) {
          bytes += part.heapBytes();
        }
        return bytes;
      }
    }
  }
}
