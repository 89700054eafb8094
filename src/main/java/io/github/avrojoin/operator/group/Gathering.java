package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/**
 * Folds all the rows of each key into one. The last field, which is null in the input, then holds
 * the others. A row whose key cannot match stays alone.
 */
public record Gathering(Schema output, KeySpec key) implements Grouping {
  @Override
  public String description() {
    return "the rows of each key";
  }

  @Override
  public Optional<KeySpec> keepsUnique() {
    return Optional.of(key);
  }

  @Override
  public Grouper bind() {
    return new KeyGrouper(output, key, List.of(new AllRows(output)));
  }

  /** The rows that one stands for, without the last field. They are views of its bytes. */
  public static List<ByteSlice> unfold(Row gathered, int lastField) {
    ByteSlice whole = gathered.bytes();
    ByteSlice last = gathered.from(lastField, new ByteSlice());
    List<ByteSlice> rows = new ArrayList<>();
    rows.add(new ByteSlice().set(whole.array, whole.from, last.from));
    if (last.takeInt() != 0) {
      for (ByteSlice others = last.takeSized(new ByteSlice()); !others.isEmpty(); ) {
        rows.add(others.takeSized(new ByteSlice()));
      }
    }
    return rows;
  }

  private static final class AllRows implements Accumulator {
    private final RowEncoder encoder;
    private final GroupBytes rows = new GroupBytes();
    private final ByteBuilder sized = new ByteBuilder();
    private final ByteSlice view = new ByteSlice();
    private final ByteSlice first = new ByteSlice();

    AllRows(Schema record) {
      encoder = new RowEncoder(record);
    }

    @Override
    public void resize(int groups) {
      rows.resize(groups);
    }

    @Override
    public void add(Batch batch, int[] groups) {
      Flat encoded = encoder.encode(batch);
      for (int i = 0; i < batch.size(); i++) {
        // The null of the last field is one byte.
        encoded.get(i, view).to--;
        sized.clear();
        view.copySizedTo(sized);
        rows.append(groups[i], view.set(sized));
      }
    }

    @Override
    public void write(int group, ByteBuilder partial) {
      rows.get(group, view).copySizedTo(partial);
    }

    @Override
    public void merge(int group, ByteSlice partial) {
      rows.append(group, partial.takeSized(view));
    }

    @Override
    public void finish(Group group, ByteBuilder out) {
      rows.get(group.number(), view).takeSized(first).copyTo(out);
      out.addLong(view.isEmpty() ? 0 : 1);
      if (!view.isEmpty()) {
        view.copySizedTo(out);
      }
    }

    @Override
    public long heapBytes() {
      return rows.heapBytes();
    }
  }
}
