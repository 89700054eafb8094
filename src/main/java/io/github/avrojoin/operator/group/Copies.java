package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import org.apache.avro.Schema;

/**
 * Keeps one of the rows that are equal in their last field, and puts their number after it.
 *
 * @param output the input's record with one more field, a long
 */
public record Copies(Schema output) implements Grouping {
  @Override
  public String description() {
    return "count the copies of each row";
  }

  @Override
  public Grouper bind() {
    int keyField = output.getFields().size() - 2;
    ByteSlice key = new ByteSlice();
    return new Grouper() {
      @Override
      public ByteSlice key(Row row) {
        return row.field(keyField, key);
      }

      @Override
      public Group newGroup() {
        return new Copied();
      }
    };
  }

  private static final class Copied extends Group {
    private ByteSlice least = new ByteSlice();

    private void offer(ByteSlice row) {
      if (least.isEmpty() || row.compareWith(least) < 0) {
        least = ByteSlice.of(row.toArray());
      }
    }

    @Override
    void add(Row row) {
      offer(row.bytes());
    }

    @Override
    void merge(ByteSlice partial) {
      offer(partial);
    }

    @Override
    void write(ByteBuilder partial) {
      least.copyTo(partial);
    }

    @Override
    ByteSlice result(ByteSlice key) {
      ByteBuilder row = new ByteBuilder(least.length() + 10);
      least.copyTo(row);
      row.addLong(rows);
      return row.slice();
    }

    @Override
    int heapBytes() {
      return 64 + least.length();
    }
  }
}
