package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Constant;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Mergeable;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.format.DataFile;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files of a lake table whose statistics put one of their key columns wholly beside that
 * of an upsert's changes. They need not be opened.
 */
final class DistantFiles {
  /** Those whose keys are in the order of their statistics. */
  private static final Set<Kind> ORDERED =
      EnumSet.of(
          Kind.INT,
          Kind.LONG,
          Kind.DECIMAL,
          Kind.DATE,
          Kind.TIMESTAMP,
          Kind.LOCAL_TIMESTAMP,
          Kind.STRING);

  private DistantFiles() {}

  /** The least and the greatest key of one column. */
  private static final class Ends implements Mergeable<Ends> {
    private static final long serialVersionUID = 1L;
    private @Nullable Key least;
    private @Nullable Key greatest;

    void add(ByteSlice key) {
      if (least == null || !least.isBefore(key)) {
        least = new Key(key);
      }
      if (greatest == null || greatest.isBefore(key)) {
        greatest = new Key(key);
      }
    }

    @Override
    public void merge(Ends other) {
      Stream.of(other.least, other.greatest)
          .filter(Objects::nonNull)
          .forEach(key -> add(key.slice()));
    }
  }

  private record OfColumn(int column) implements TaskStats.Statistic<Ends> {}

  /** Finds the ends of each key column. */
  private record EndsLogic(Schema rows, List<KeyColumn> key) implements TaskLogic {
    @Override
    public void map(Task task) throws IOException {
      List<KeyEncoder> encoders = key.stream().map(column -> encoder(rows, column)).toList();
      List<Ends> found = Stream.generate(Ends::new).limit(key.size()).toList();
      ByteSlice view = new ByteSlice();
      task.scan(
          batch -> {
            for (int column = 0; column < key.size(); column++) {
              Keys keys = encoders.get(column).encode(batch);
              for (int row = 0; row < keys.size(); row++) {
                if (keys.canMatch(row)) {
                  found.get(column).add(keys.key(row, view));
                }
              }
            }
          });
      for (int column = 0; column < key.size(); column++) {
        task.stats().add(new OfColumn(column), found.get(column));
      }
    }
  }

  private static KeyEncoder encoder(Schema rows, KeyColumn column) {
    return new KeyEncoder(rows, new KeySpec(List.of(column), false, KeySpec.Ordered.NONE));
  }

  /** Each of them has no null key, and a known number of rows. */
  static List<DataFile> of(KeyScan base, KeyScan changes, JobRunner runner) throws IOException {
    List<KeyColumn> key = base.key().columns();
    if (!base.table().scan().transforms().isEmpty()
        || key.stream().anyMatch(column -> column.path().size() > 1)) {
      return List.of();
    }
    List<Column> columns =
        key.stream().map(column -> Column.of(base.rows()).get(column.path().get(0))).toList();
    List<DataFile> known =
        base.table().files().stream()
            .filter(file -> file.layout().summary().rows().isPresent())
            .toList();
    if (known.size() < 2) {
      return List.of();
    }
    TaskStats found =
        runner
            .run(
                new JobRequest(
                        "find the range of the keys of " + changes.table().name(),
                        new EndsLogic(changes.rows(), changes.key().columns()))
                    .reading(InputId.ONLY, changes.table()))
            .stats();
    List<Predicate<ValueRange>> isBeside =
        IntStream.range(0, key.size())
            .mapToObj(
                i ->
                    beside(
                        found.find(new OfColumn(i)).orElseGet(Ends::new),
                        key.get(i),
                        Types.valueType(columns.get(i).type())))
            .toList();
    return known.stream()
        .filter(
            file -> {
              List<ValueRange> ranges =
                  columns.stream()
                      .flatMap(column -> file.layout().summary().values(column.name()).stream())
                      .filter(range -> !range.mayHaveNulls())
                      .toList();
              return ranges.size() == key.size()
                  && IntStream.range(0, key.size())
                      .anyMatch(i -> isBeside.get(i).test(ranges.get(i)));
            })
        .toList();
  }

  private static Predicate<ValueRange> beside(Ends changed, KeyColumn column, Schema type) {
    Key least = changed.least;
    Key greatest = changed.greatest;
    boolean isText = Kind.of(type) == Kind.STRING;
    if (least == null
        || greatest == null
        || !ORDERED.contains(Kind.of(type))
        || column.readAs() != null
        || (isText && !column.normalization().equals(KeyNormalization.EXACT))) {
      return range -> false;
    }
    KeyEncoder encoder =
        encoder(Records.of("avrojoin.Bound", List.of(Column.of("value", type))), column.at(0));
    Function<ValueRange.Bound, Key> keyOf =
        bound -> {
          Batch one = new Batch(1);
          one.reset(1);
          one.set(0, Constant.of(type, bound.value().slice().toArray()).sized(1));
          return new Key(encoder.encode(one).key(0, new ByteSlice()));
        };
    return range -> {
      ValueRange.Bound low = range.least();
      ValueRange.Bound high = range.greatest();
      return low != null
          && high != null
          && !(isText && KeyNormalization.mayUnwrapBetween(textOf(low), textOf(high)))
          && (keyOf.apply(high).compareTo(least) < 0 || keyOf.apply(low).compareTo(greatest) > 0);
    };
  }

  private static ByteSlice textOf(ValueRange.Bound bound) {
    return bound.value().slice().takeSized(new ByteSlice());
  }
}
