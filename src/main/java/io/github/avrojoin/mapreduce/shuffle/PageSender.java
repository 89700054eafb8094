package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.PageCursor;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Packs rows into one shuffle record for each hash partition and 64 KB. Hadoop's cost is mostly for
 * each record, so this makes a shuffle several times cheaper than sending rows one by one.
 * Partition {@code p} goes to reducer {@code p % reducers}.
 */
public final class PageSender {
  private static final int MOST_BYTES = 64 << 10;
  private static final int LEAST_BYTES = 256;

  private final ShuffleWriter shuffle;
  private final Side side;
  private final int section;
  private final int reducers;
  private final int pageBytes;
  private final @Nullable ByteBuilder[] pages;
  private final int[] counts;
  private final ByteBuilder order = new ByteBuilder();
  private final ByteBuilder value = new ByteBuilder();

  /** Within a partition, a reducer receives the sections in the order of their numbers. */
  public PageSender(
      ShuffleWriter shuffle, long budget, Side side, int section, int partitions, int reducers) {
    this.side = side;
    this.section = section;
    this.reducers = reducers;
    this.shuffle = shuffle;
    pageBytes = (int) Math.max(LEAST_BYTES, Math.min(MOST_BYTES, budget / 3 / partitions));
    pages = new ByteBuilder[partitions];
    counts = new int[partitions];
  }

  /** The shuffled value: a union whose branch says which side the page is of. */
  public static Schema schema() {
    Schema entry =
        SchemaBuilder.record("avrojoin.KeyedRow")
            .fields()
            .requiredBytes("key")
            .requiredBytes("row")
            .endRecord();
    return Schema.createUnion(
        Stream.of("avrojoin.LeftRows", "avrojoin.RightRows")
            .map(
                name ->
                    SchemaBuilder.record(name)
                        .fields()
                        .name("rows")
                        .type(Schema.createArray(entry))
                        .noDefault()
                        .endRecord())
            .toList());
  }

  public void add(int partition, ByteSlice key, ByteSlice row) throws IOException {
    ByteBuilder page = pages[partition];
    if (page == null) {
      page = new ByteBuilder(Math.min(pageBytes, 4096));
      pages[partition] = page;
    } else if (page.length() + key.length() + row.length() > pageBytes) {
      send(partition, page);
    }
    PageCursor.append(key, row, page);
    counts[partition]++;
    if (page.length() > 2 * pageBytes) {
      // One huge row must not leave a huge buffer behind in every partition.
      send(partition, page);
      pages[partition] = null;
    }
  }

  private void send(int partition, ByteBuilder page) throws IOException {
    order.clear();
    order.addBigEndian(partition, Integer.BYTES);
    order.add(section);
    value.clear();
    value.addLong(side.branch());
    value.addLong(counts[partition]);
    value.add(page);
    value.addLong(0);
    shuffle.send(partition % reducers, order.slice(), value.slice());
    page.clear();
    counts[partition] = 0;
  }

  /** Sends what is left, and lets go of its buffers. */
  public void flush() throws IOException {
    for (int partition = 0; partition < pages.length; partition++) {
      ByteBuilder page = pages[partition];
      if (page != null && counts[partition] > 0) {
        send(partition, page);
      }
      pages[partition] = null;
    }
  }
}
