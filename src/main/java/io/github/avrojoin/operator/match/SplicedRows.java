package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Recast;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Widening;
import io.github.avrojoin.spec.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Makes the result of columns of the two payloads, which stay as they are.
 *
 * @param fields where each field of the result comes from
 */
public record SplicedRows(List<JoinSpec.Source> fields) implements ResultRows {
  private static final List<String> INDICATIONS = List.of("both", "left_only", "right_only");

  @Override
  public Builder bind(JoinSpec spec, BatchSink result) {
    List<Function<Pairs, Vector>> columns =
        spec.result().getFields().stream()
            .map(field -> column(spec, fields.get(field.pos()), field.schema()))
            .toList();
    Batch joined = new Batch(columns.size());
    return pairs -> {
      joined.reset(pairs.size());
      for (int i = 0; i < columns.size(); i++) {
        joined.set(i, columns.get(i).apply(pairs));
      }
      result.accept(joined);
    };
  }

  /** Neighbouring fields of the result, and the field of a payload that each of them is. */
  public record Stretch(int first, List<Integer> fields) {}

  /** Where the result has a side's payload, if it has that in one place and unconverted. */
  public Optional<Stretch> stretchOf(JoinSpec spec, Side side) {
    List<Integer> places =
        IntStream.range(0, fields.size())
            .filter(
                place ->
                    side == Side.LEFT
                        ? fields.get(place).left() >= 0
                        : fields.get(place).right() >= 0
                            && (fields.get(place).left() < 0 || spec.emitsUnmatched(Side.RIGHT)))
            .boxed()
            .toList();
    List<Integer> taken = new ArrayList<>();
    for (int place : places) {
      JoinSpec.Source source = fields.get(place);
      int field = side.pick(source.left(), source.right());
      if (place != places.get(0) + taken.size()
          || isSharedKey(spec, source)
          || !Recast.isFree(
              Types.nullable(spec.side(side).payload().getFields().get(field).schema()),
              Types.nullable(spec.result().getFields().get(place).schema()))) {
        return Optional.empty();
      }
      taken.add(field);
    }
    return places.stream().findFirst().map(first -> new Stretch(first, taken));
  }

  private static boolean isSharedKey(JoinSpec spec, JoinSpec.Source source) {
    return source.left() >= 0 && source.right() >= 0 && spec.emitsUnmatched(Side.RIGHT);
  }

  private static Function<Pairs, Vector> column(
      JoinSpec spec, JoinSpec.Source source, Schema type) {
    if (source.left() < 0 && source.right() < 0) {
      return indicator(spec.type() == JoinType.SEMI);
    }
    if (isSharedKey(spec, source)) {
      return sharedKey(spec, source, type);
    }
    Side side = source.left() >= 0 ? Side.LEFT : Side.RIGHT;
    int field = side.pick(source.left(), source.right());
    Recast recast = recast(spec.side(side), field, type);
    return pairs -> recast.apply(pairs.side(side).column(field));
  }

  /** An absent row has a null in any column, whatever its type. */
  private static Recast recast(SideSpec side, int field, Schema type) {
    return Recast.between(
        Types.nullable(side.payload().getFields().get(field).schema()),
        Types.nullable(type),
        Widening::between);
  }

  /** The left row's key, and the right one's where there is no left row. */
  private static Function<Pairs, Vector> sharedKey(
      JoinSpec spec, JoinSpec.Source source, Schema type) {
    Recast fromLeft = recast(spec.left(), source.left(), type);
    Recast fromRight = recast(spec.right(), source.right(), type);
    Selection alone = new Selection();
    Batch rights = new Batch(spec.right().payload().getFields().size());
    Flat merged = new Flat();
    return pairs -> {
      Vector lefts = fromLeft.apply(pairs.side(Side.LEFT).column(source.left()));
      Selection leftPicks = pairs.picks(Side.LEFT);
      if (!leftPicks.hasAbsent()) {
        return lefts;
      }
      alone.reset(pairs.size());
      for (int i = 0; i < pairs.size(); i++) {
        if (leftPicks.isAbsent(i)) {
          alone.add(pairs.picks(Side.RIGHT).positions()[i]);
        }
      }
      Flat others =
          fromRight
              .apply(rights.select(pairs.rows(Side.RIGHT), alone).column(source.right()))
              .flat();
      merged.reset(pairs.size(), Flat.holdsLongs(type));
      for (int i = 0, next = 0; i < pairs.size(); i++) {
        if (leftPicks.isAbsent(i)) {
          merged.copy(i, others, next++);
        } else {
          merged.copy(i, lefts.flat(), i);
        }
      }
      return merged;
    };
  }

  /** A semi join shows no right row, though each of its rows has one. */
  private static Function<Pairs, Vector> indicator(boolean allMatch) {
    Flat words = new Flat().reset(INDICATIONS.size(), false);
    for (int i = 0; i < INDICATIONS.size(); i++) {
      words.setBytes(i, ByteSlice.of(INDICATIONS.get(i)));
    }
    Dictionary indications = new Dictionary();
    return pairs -> {
      int[] codes = indications.reset(words, pairs.size());
      for (int i = 0; i < pairs.size(); i++) {
        codes[i] =
            pairs.picks(Side.LEFT).isAbsent(i)
                ? 2
                : pairs.picks(Side.RIGHT).isAbsent(i) && !allMatch ? 1 : 0;
      }
      return indications;
    };
  }
}
