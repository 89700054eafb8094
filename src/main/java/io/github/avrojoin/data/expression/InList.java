package io.github.avrojoin.data.expression;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Looks values up among constants in a hash table, so that a long list costs little. */
final class InList implements Term.Kernel {
  /** Constants are looked up together if the value becomes the same key for them. */
  private record Domain(ValueType.Family family, boolean isFloat, boolean isUuid) {}

  private final @Nullable Exacts numbers;
  private final Set<BigDecimal> exact = new TreeSet<>();

  /** The constants: bytes, or the unscaled longs of those that have one at {@link #scale}. */
  private final Flat listed = new Flat();

  private final int scale;

  /** A position in {@link #listed} plus one, or 0. */
  private final int[] slots;

  private final ByteSlice text = new ByteSlice();

  private InList(ValueType key, boolean byBytes, List<Term> constants) {
    numbers = byBytes ? null : new Exacts(key);
    slots = new int[Integer.highestOneBit(constants.size()) * 8];
    listed.reset(constants.size(), !byBytes);
    int count = 0;
    for (Term constant : constants) {
      Flat value = constant.constantValue().orElseThrow();
      if (byBytes) {
        listed.copy(count++, value, 0);
      } else {
        exact.add(new Exacts(constant.type()).get(value, 0));
      }
    }
    scale =
        numbers != null && !numbers.scaleVaries
            ? numbers.scale
            : exact.stream().mapToInt(BigDecimal::scale).reduce(0, Math::max);
    for (BigDecimal value : exact) {
      BigDecimal unscaled = value.movePointRight(scale);
      if (unscaled.compareTo(BigDecimal.valueOf(unscaled.longValue())) == 0) {
        listed.longs[count++] = unscaled.longValue();
      }
    }
    for (int i = 0; i < count; i++) {
      slots[byBytes ? slotOf(listed, i) : slotOf(listed.longs[i])] = i + 1;
    }
  }

  static Term of(Term value, List<Term> items) {
    Map<Domain, Term> keys = new LinkedHashMap<>();
    Map<Domain, List<Term>> constants = new HashMap<>();
    List<Term> tests = new ArrayList<>();
    for (Term item : items) {
      ValueType type = Comparisons.comparedAs(value.type(), item.type());
      if (item.constantValue().isEmpty()
          || CellComparisons.withTime(Comparison.EQUAL, value, item).isPresent()) {
        tests.add(Comparisons.compare(Comparison.EQUAL, value, item));
        continue;
      }
      Domain domain =
          new Domain(type.family(), type.kind() == Kind.FLOAT, type.kind() == Kind.UUID_FIXED);
      keys.computeIfAbsent(domain, absent -> Comparisons.key(value, type));
      constants
          .computeIfAbsent(domain, absent -> new ArrayList<>())
          .add(Comparisons.key(item, type));
    }
    // A lookup that cannot fail comes before one that reads the value as something else.
    keys.entrySet().stream()
        .sorted(Comparator.comparing(entry -> entry.getKey().family))
        .forEach(
            entry -> {
              Term key = entry.getValue();
              tests.add(
                  0,
                  Term.strict(
                      List.of(key),
                      ValueType.BOOLEAN,
                      new InList(
                          key.type(),
                          Comparisons.byBytes(key.type()),
                          requireNonNull(constants.get(entry.getKey())))));
            });
    return Conditionals.connect(tests, true);
  }

  /** The same {@code or}, with each run of {@code x = a or x = b} as {@code x in (a, b)}. */
  static Node.Call folded(Node.Call or) {
    List<Node> parts = or.arguments();
    List<Node> folded = new ArrayList<>();
    for (int from = 0, to; from < parts.size(); from = to) {
      List<Node> list = new ArrayList<>(sides(parts.get(from)));
      for (to = from + 1; to < parts.size() && continues(list, sides(parts.get(to))); to++) {
        list.add(sides(parts.get(to)).get(1));
      }
      folded.add(
          to == from + 1 ? parts.get(from) : new Node.Call(parts.get(from).at(), Builtin.IN, list));
    }
    return folded.size() == 1 && folded.get(0) instanceof Node.Call only
        ? only
        : new Node.Call(or.at(), Builtin.OR, folded);
  }

  /** The column and the literal that a test finds equal; empty for any other test. */
  static List<Node> sides(Node test) {
    if (test instanceof Node.Call call && call.callee() == Comparison.EQUAL) {
      for (int side = 0; side < 2; side++) {
        if (call.arguments().get(side) instanceof Node.Field field
            && call.arguments().get(1 - side) instanceof Node.Literal literal) {
          return List.of(field, literal);
        }
      }
    }
    return List.of();
  }

  private static boolean continues(List<Node> list, List<Node> next) {
    return !list.isEmpty()
        && !next.isEmpty()
        && ((Node.Field) list.get(0)).position() == ((Node.Field) next.get(0)).position()
        && ((Node.Literal) list.get(1)).isText() == ((Node.Literal) next.get(1)).isText();
  }

  private int slotOf(long value) {
    int slot = (int) Hashes.mix(value) & (slots.length - 1);
    while (slots[slot] != 0 && listed.longs[slots[slot] - 1] != value) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private int slotOf(Flat values, int row) {
    int slot = (int) Hashes.of(values.get(row, text)) & (slots.length - 1);
    while (slots[slot] != 0 && !Comparisons.sameBytes(listed, slots[slot] - 1, values, row)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  @Override
  public void apply(Flat[] in, Flat out) {
    if (numbers == null) {
      findBytes(in[0], out.longs, out.size());
    } else if (in[0].inLongs()) {
      findLongs(in[0].longs, out.longs, out.size());
    } else {
      findExacts(numbers, in[0], out);
    }
  }

  private void findBytes(Flat values, long[] to, int count) {
    for (int row = 0; row < count; row++) {
      to[row] = Integer.signum(slots[slotOf(values, row)]);
    }
  }

  private void findLongs(long[] values, long[] to, int count) {
    for (int row = 0; row < count; row++) {
      to[row] = Integer.signum(slots[slotOf(values[row])]);
    }
  }

  private void findExacts(Exacts source, Flat values, Flat out) {
    for (int row = 0; row < out.size(); row++) {
      if (!out.nulls[row]) {
        long unscaled = source.unscaled(values, row);
        long key =
            source.scale > scale ? Exacts.TOO_LARGE : Exacts.raised(unscaled, scale - source.scale);
        out.longs[row] =
            (key == Exacts.TOO_LARGE
                    ? exact.contains(source.get(values, row))
                    : slots[slotOf(key)] != 0)
                ? 1
                : 0;
      }
    }
  }
}
