package io.github.avrojoin.operator.transform;

import io.github.avrojoin.data.batch.ArrayElements;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Types;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Gives a row for each element of an array, and one with null for an array that has none.
 *
 * @param array the array's field, which the element takes
 * @param name what the request calls the array
 */
public record Unnesting(Schema input, int array, Schema output, String name)
    implements RowTransform {
  @Override
  public Optional<String> description() {
    return Optional.of("unnest " + name);
  }

  @Override
  public boolean computes(String column) {
    return Column.of(output).get(array).name().equals(column);
  }

  @Override
  public Operator bind() {
    return new Multiplier(this);
  }

  private static final class Multiplier implements Operator {
    private final int array;
    private final int[] otherFields;
    private final ArrayElements elements;
    private final Batch others;
    private final Batch repeated;
    private final Batch result;
    private int mostRows;
    private long gained;

    Multiplier(Unnesting unnesting) {
      array = unnesting.array;
      int width = unnesting.input.getFields().size();
      otherFields = IntStream.range(0, width).filter(field -> field != array).toArray();
      elements =
          new ArrayElements(
              Types.valueType(unnesting.input.getFields().get(array).schema()),
              unnesting.output.getFields().get(array).schema());
      others = new Batch(otherFields.length);
      repeated = new Batch(otherFields.length);
      result = new Batch(width);
    }

    @Override
    public Batch apply(Batch rows) {
      others.project(rows, otherFields);
      // A long row that has many elements must not multiply into a huge batch.
      mostRows =
          (int)
              Math.min(
                  Batch.rowsFor(result.width()),
                  1 + 16L * Batch.MOST_BYTES / (others.longestRow() + 1));
      gained -= rows.size();
      elements.start(rows.column(array).flat());
      return next();
    }

    @Override
    public @Nullable Batch more() {
      return elements.hasNext() ? next() : null;
    }

    private Batch next() {
      Vector values = elements.next(mostRows);
      repeated.select(others, elements.owners());
      result.reset(values.size()).set(array, values);
      for (int i = 0; i < otherFields.length; i++) {
        result.set(otherFields[i], repeated.column(i));
      }
      gained += values.size();
      return result;
    }

    @Override
    public long gained() {
      return gained;
    }
  }
}
