package io.github.avrojoin.job;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.Entries;
import io.github.avrojoin.match.KeyedSink;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Packs rows into one shuffle record for each bucket and 64 KB. Hadoop's cost is mostly for each
 * record, so this makes a shuffle several times cheaper than sending rows one by one. Bucket {@code
 * b} goes to reducer {@code b % reducers}.
 */
public final class Batches {
  /** The shuffled value: a union whose branch says which side the batch is of. */
  public static final Schema SCHEMA = schema();

  private static final int MOST_BYTES = 64 << 10;
  private static final int LEAST_BYTES = 256;

  private final Shuffle shuffle;
  private final Side side;
  private final int section;
  private final int reducers;
  private final int batchBytes;
  private final @Nullable Bytes[] pages;
  private final int[] counts;
  private final Bytes order = new Bytes();
  private final Bytes value = new Bytes();

  /** Within a bucket, a reducer receives the sections in the order of their numbers. */
  public Batches(Shuffle shuffle, long budget, Side side, int section, int buckets, int reducers) {
    this.side = side;
    this.section = section;
    this.reducers = reducers;
    this.shuffle = shuffle;
    batchBytes = (int) Math.max(LEAST_BYTES, Math.min(MOST_BYTES, budget / 3 / buckets));
    pages = new Bytes[buckets];
    counts = new int[buckets];
  }

  private static Schema schema() {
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

  public void add(int bucket, Span key, Span row) throws IOException {
    Bytes page = pages[bucket];
    if (page == null) {
      page = new Bytes(Math.min(batchBytes, 4096));
      pages[bucket] = page;
    } else if (page.length() + key.length() + row.length() > batchBytes) {
      send(bucket, page);
    }
    Entries.append(key, row, page);
    counts[bucket]++;
    if (page.length() > 2 * batchBytes) {
      // One huge row must not leave a huge buffer behind in every bucket.
      send(bucket, page);
      pages[bucket] = null;
    }
  }

  private void send(int bucket, Bytes page) throws IOException {
    order.clear();
    order.addBigEndian(bucket, Integer.BYTES);
    order.add(section);
    value.clear();
    value.addLong(side.branch());
    value.addLong(counts[bucket]);
    value.add(page);
    value.addLong(0);
    shuffle.send(bucket % reducers, order.span(), value.span());
    page.clear();
    counts[bucket] = 0;
  }

  public void flush() throws IOException {
    for (int bucket = 0; bucket < pages.length; bucket++) {
      Bytes page = pages[bucket];
      if (page != null && counts[bucket] > 0) {
        send(bucket, page);
      }
    }
  }

  /**
   * A batch as a reducer receives it.
   *
   * @param page its entries, which are the reducer's to keep
   */
  public record Batch(int bucket, int section, Side side, int rows, Span page) {
    public static Batch read(Shuffled input) throws IOException {
      Span order = input.order();
      Span value = input.value();
      value.to--;
      return new Batch(
          (int) order.take(Integer.BYTES, new Span()).asBigEndian(),
          order.takeByte(),
          value.takeInt() == 0 ? Side.LEFT : Side.RIGHT,
          value.takeInt(),
          value);
    }

    public void forEach(KeyedSink sink) throws IOException {
      new Entries().over(page).forEach(sink);
    }
  }
}
