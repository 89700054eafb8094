package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.FieldSkipper;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Resolution;
import io.github.avrojoin.data.row.SchemaMerge;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.data.row.TypeWalk;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.data.value.ValueFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;

/** Writes values again in another type, but only where nothing is lost. */
public final class Conversions extends TypeWalk<Integer> {
  private static final int DEEPEST = 100;

  private final ValueFormat valueFormat;

  private Conversions(ValueFormat valueFormat) {
    this.valueFormat = valueFormat;
  }

  /**
   * What takes a value off the front of its bytes and appends it in the other type, or throws
   * {@link ValueFault}. It is empty if no value could be converted.
   *
   * @param valueFormat how to read a value that is text
   */
  public static Optional<Recoder> lossless(Schema from, Schema to, ValueFormat valueFormat) {
    return new Conversions(valueFormat).attempt(from, to, 0);
  }

  private Optional<Recoder> attempt(Schema from, Schema to, int depth) {
    try {
      return Optional.of(between(from, to, depth));
    } catch (Mistake unrelated) {
      return Optional.empty();
    }
  }

  @Override
  public Recoder between(Schema from, Schema to, Integer depth) {
    if (from.equals(to)) {
      FieldSkipper skipper = FieldSkipper.of(from);
      return (in, out) -> {
        int start = in.from;
        in.from = skipper.skip(in.array, start, 0);
        out.add(in.array, start, in.from);
      };
    }
    if (depth >= DEEPEST) {
      throw new Mistake("The two types differ, and hold themselves.");
    }
    return super.between(from, to, depth + 1);
  }

  @Override
  protected Recoder refusingNull(Schema to, Integer depth) {
    return (in, out) -> {
      throw new ValueFault("it is null, which the type " + Types.describe(to) + " does not allow");
    };
  }

  /** The first branch that takes the value, with any of its own kind before the others. */
  @Override
  protected Recoder toUnion(Schema from, Schema to, Integer depth) {
    List<Map.Entry<Integer, Recoder>> branches = new ArrayList<>();
    Types.valueBranches(to).stream()
        .sorted(
            Comparator.comparing((Schema branch) -> !branch.equals(from))
                .thenComparing(branch -> Kind.of(branch) != Kind.of(from)))
        .forEach(
            branch ->
                attempt(from, branch, depth)
                    .ifPresent(
                        recoder ->
                            branches.add(Map.entry(to.getTypes().indexOf(branch), recoder))));
    if (branches.isEmpty()) {
      throw new Mistake("No branch takes the type.");
    }
    return (in, out) -> {
      int start = in.from;
      int length = out.length();
      for (int i = 0; ; i++) {
        try {
          out.addLong(branches.get(i).getKey());
          branches.get(i).getValue().recode(in, out);
          return;
        } catch (ValueFault fault) {
          if (i + 1 == branches.size()) {
            throw fault;
          }
          in.from = start;
          out.setLength(length);
        }
      }
    };
  }

  @Override
  protected void addFields(Schema from, Schema to, Integer depth, Splicer.Builder fields) {
    List<Column> stored = Column.of(from);
    List<Column> wanted = Column.of(to);
    for (Column column : wanted) {
      int source = SchemaMerge.find(column, wanted, stored);
      if (source >= 0) {
        fields.recoded(source, between(stored.get(source).type(), column.type(), depth));
      } else if (column.field().hasDefaultValue()) {
        fields.constant(Resolution.encodedDefault(column.field()));
      } else {
        throw new Mistake("Nothing fills a field.");
      }
    }
  }

  @Override
  protected Recoder single(Schema from, Schema to, Integer depth) {
    ValueType source = ValueType.of(from);
    ValueType target = ValueType.of(to);
    if (source.family() == ValueType.Family.TEXT && target.family() != ValueType.Family.NESTED) {
      Printer printer = Printers.of(from);
      Parser parser = Parsers.of(to, valueFormat);
      ByteBuilder text = new ByteBuilder();
      ByteSlice view = new ByteSlice();
      return (in, out) -> {
        text.clear();
        printer.print(in, text);
        try {
          parser.parse(view.set(text), out);
        } catch (BadValueException e) {
          throw ValueFault.unreadable(text, e);
        }
      };
    }
    OneValue decoder = new OneValue(from);
    UnaryOperator<Flat> cast = conversion(source, target);
    UnaryOperator<Flat> back = target.kind() == Kind.STRING ? null : cast(target, source);
    FieldCodec encoder = new FieldCodec(to);
    Order order = Order.of(back == null ? target : source);
    return (in, out) -> {
      Flat value = decoder.take(in);
      Flat converted = cast.apply(value);
      if (back != null && order.compare(value, 0, back.apply(converted), 0) != 0) {
        throw new ValueFault(shown(source, value) + " would not be the same as " + target);
      }
      encoder.encode(converted, 0, out);
    };
  }

  private static String shown(ValueType type, Flat value) {
    return switch (type.family()) {
      case FLOATING -> NumberCasts.shown(NumberCasts.floating(value, 0, type.kind() == Kind.FLOAT));
      case DATE, TIME, TIMESTAMP -> new Moments(type).shown(value.longs[0]);
      default -> NumberCasts.shown(new Exacts(type).get(value, 0));
    };
  }

  /** SQL's cast, for vectors of one row. */
  private static UnaryOperator<Flat> cast(ValueType from, ValueType to) {
    Casts.Cast cast = Casts.between(from, to);
    boolean inLongs = to.inLongs();
    Flat result = new Flat();
    return value -> {
      cast.apply(value, 0, result.reset(1, inLongs));
      return result;
    };
  }

  /**
   * A float becomes the decimal that is printed for it, without the noise that SQL's cast leaves in
   * far places.
   */
  private static UnaryOperator<Flat> conversion(ValueType from, ValueType to) {
    if (from.family() != ValueType.Family.FLOATING || to.kind() != Kind.DECIMAL) {
      return cast(from, to);
    }
    UnaryOperator<Flat> digits = cast(from, ValueType.EXACT);
    UnaryOperator<Flat> fitted = cast(ValueType.EXACT, to);
    return value -> fitted.apply(digits.apply(value));
  }
}
