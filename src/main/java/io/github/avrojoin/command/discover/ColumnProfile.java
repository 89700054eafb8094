package io.github.avrojoin.command.discover;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Mergeable;
import io.github.avrojoin.data.row.NullTests;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.data.value.ValueFormat;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** What all the rows say of one column. */
public final class ColumnProfile implements Mergeable<ColumnProfile> {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_SHOWN = 200;

  /** A value at one end of the column's order. */
  private record End(Key rank, String text) implements Serializable {}

  /** The least hashes of its values, whose spacing tells how many there are. */
  private final TreeSet<Long> hashes = new TreeSet<>();

  private final int mostHashes;
  private long threshold = Long.MAX_VALUE;
  private long nulls;
  private @Nullable End least;
  private @Nullable End greatest;

  ColumnProfile(int mostHashes) {
    this.mostHashes = mostHashes;
  }

  /** What takes in the rows, for one thread. */
  Consumer<Row> observer(Schema record, int field, boolean untyped, ValueFormat valueFormat) {
    Schema type = record.getFields().get(field).schema();
    Predicate<Row> isNull = NullTests.of(record, field);
    Recoder content = ContentKey.of(type);
    OrderEncoder order =
        KeyDomain.of(type).isEmpty()
            ? null
            : OrderEncoder.ofAnyText(
                record,
                new OrderColumn(
                    "",
                    new KeyColumn(List.of(field), KeyNormalization.EXACT, null, valueFormat),
                    false,
                    untyped));
    Printer printer = Printers.of(type);
    ByteBuilder key = new ByteBuilder();
    ByteSlice view = new ByteSlice();
    return row -> {
      if (isNull.test(row)) {
        nulls++;
        return;
      }
      key.clear();
      if (order == null) {
        content.recode(row.from(field, view), key);
      } else {
        order.encode(row, key);
      }
      add(Hashes.of(view.set(key)) >>> 1);
      if (order != null
          && (least == null
              || greatest == null
              || greatest.rank.isBefore(view)
              || view.compareWith(least.rank.slice()) < 0)) {
        Key rank = new Key(view);
        key.clear();
        printer.print(row.from(field, view), key);
        offer(new End(rank, Display.cut(key.toString(), LONGEST_SHOWN)));
      }
    };
  }

  private void add(long hash) {
    if (hash < threshold && hashes.add(hash) && hashes.size() > mostHashes) {
      threshold = requireNonNull(hashes.pollLast());
    }
  }

  private void offer(End value) {
    least = least == null || value.rank.compareTo(least.rank) < 0 ? value : least;
    greatest = greatest == null || value.rank.compareTo(greatest.rank) > 0 ? value : greatest;
  }

  @Override
  public void merge(ColumnProfile other) {
    nulls += other.nulls;
    threshold = Math.min(threshold, other.threshold);
    hashes.tailSet(threshold).clear();
    other.hashes.forEach(this::add);
    Stream.of(other.least, other.greatest).filter(Objects::nonNull).forEach(this::offer);
  }

  public long nulls() {
    return nulls;
  }

  public boolean isEstimate() {
    return threshold < Long.MAX_VALUE;
  }

  public long distinct() {
    return Math.round(hashes.size() * (Long.MAX_VALUE / (double) threshold));
  }

  /** Empty if it has no value, or its values have no order. */
  public Optional<String> least() {
    return Optional.ofNullable(least).map(End::text);
  }

  public Optional<String> greatest() {
    return Optional.ofNullable(greatest).map(End::text);
  }
}
