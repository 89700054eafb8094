package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Turns a value of any type into bytes that are the same for equal values: a map's entries may come
 * in any order, and a number in any scale. Null equals null.
 */
public final class ContentKey {
  private static final int ITEM = 1;
  private static final int END = 2;

  private final IdentityHashMap<Schema, PartEncoder> records = new IdentityHashMap<>();

  private final boolean byName;

  private ContentKey(boolean byName) {
    this.byName = byName;
  }

  /** What takes one value off the front of its bytes, and appends its key. For one thread. */
  public static Recoder of(Schema type) {
    return new ContentKey(false).compile(type)::encode;
  }

  /**
   * The same for values of different types: a record is as the map of its fields that are not null.
   */
  static Recoder acrossTypes(Schema type) {
    return new ContentKey(true).compile(type)::encode;
  }

  private PartEncoder compile(Schema type) {
    return switch (Kind.of(type)) {
      case UNION -> union(type);
      case RECORD -> records.containsKey(type) ? records.get(type) : record(type);
      case ARRAY -> array(compile(type.getElementType()));
      case MAP -> map(compile(type.getValueType()));
      default -> PartEncoder.of(type, List.of(), KeyBytes::addText);
    };
  }

  @SuppressWarnings("EnumOrdinal") // These keys are never stored.
  private PartEncoder union(Schema type) {
    PartEncoder[] branches =
        type.getTypes().stream().map(this::compile).toArray(PartEncoder[]::new);
    if (Types.valueBranches(type).size() <= 1 || KeyDomain.of(type).isPresent()) {
      return (in, out) -> branches[in.takeInt()].encode(in, out);
    }
    // The number 1 and true would otherwise be one value.
    byte[] kinds = new byte[branches.length];
    for (int i = 0; i < kinds.length; i++) {
      Kind kind = Kind.of(type.getTypes().get(i));
      kinds[i] = (byte) (byName && kind != Kind.BOOLEAN ? 0 : kind.ordinal());
    }
    return (in, out) -> {
      int branch = in.takeInt();
      if (kinds[branch] != 0) {
        out.add(kinds[branch] | 0x80);
      }
      branches[branch].encode(in, out);
    };
  }

  private PartEncoder record(Schema type) {
    List<PartEncoder> fields = new ArrayList<>();
    List<String> names = Column.names(Column.of(type));
    PartEncoder encoder =
        byName
            ? (in, out) -> {
              List<Key> entries = new ArrayList<>();
              for (int i = 0; i < fields.size(); i++) {
                takeEntry(ByteSlice.of(names.get(i)), fields.get(i), in, out, entries);
              }
              addSorted(entries, out);
            }
            : (in, out) -> {
              out.add(ITEM);
              for (PartEncoder field : fields) {
                field.encode(in, out);
              }
              out.add(END);
            };
    records.put(type, encoder);
    type.getFields().forEach(field -> fields.add(compile(field.schema())));
    return encoder;
  }

  private static PartEncoder array(PartEncoder item) {
    return (in, out) -> {
      for (int left = in.takeBlockCount();
          left > 0;
          left = left > 1 ? left - 1 : in.takeBlockCount()) {
        out.add(ITEM);
        item.encode(in, out);
      }
      out.add(END);
    };
  }

  private PartEncoder map(PartEncoder value) {
    return (in, out) -> {
      List<Key> entries = new ArrayList<>();
      for (int left = in.takeBlockCount();
          left > 0;
          left = left > 1 ? left - 1 : in.takeBlockCount()) {
        takeEntry(in.takeSized(new ByteSlice()), value, in, out, entries);
      }
      addSorted(entries, out);
    };
  }

  /** {@code scratch} is left as it was. */
  private void takeEntry(
      ByteSlice name, PartEncoder value, ByteSlice in, ByteBuilder scratch, List<Key> entries) {
    int start = scratch.length();
    scratch.add(ITEM);
    KeyBytes.addText(name, scratch);
    int valueStart = scratch.length();
    value.encode(in, scratch);
    if (!byName || !KeyBytes.isNull(scratch.array(), valueStart)) {
      entries.add(new Key(new ByteSlice().set(scratch.array(), start, scratch.length())));
    }
    scratch.setLength(start);
  }

  private static void addSorted(List<Key> entries, ByteBuilder out) {
    entries.stream().sorted().forEach(entry -> entry.slice().copyTo(out));
    out.add(END);
  }
}
