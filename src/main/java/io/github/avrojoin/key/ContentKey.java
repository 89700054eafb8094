package io.github.avrojoin.key;

import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Recoder;
import io.github.avrojoin.row.Types;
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

  private ContentKey() {}

  /** What takes one value off the front of its bytes, and appends its key. For one thread. */
  public static Recoder of(Schema type) {
    return new ContentKey().compile(type)::encode;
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

  private PartEncoder union(Schema type) {
    PartEncoder[] branches =
        type.getTypes().stream().map(this::compile).toArray(PartEncoder[]::new);
    if (Types.valueBranches(type).size() <= 1 || KeyDomain.of(type).isPresent()) {
      return (in, out) -> branches[in.takeInt()].encode(in, out);
    }
    // The number 1 and true would otherwise be one value.
    byte[] kinds = new byte[branches.length];
    for (int i = 0; i < kinds.length; i++) {
      kinds[i] = (byte) Kind.of(type.getTypes().get(i)).ordinal();
    }
    return (in, out) -> {
      int branch = in.takeInt();
      out.add(kinds[branch]);
      branches[branch].encode(in, out);
    };
  }

  private PartEncoder record(Schema type) {
    List<PartEncoder> fields = new ArrayList<>();
    PartEncoder encoder =
        (in, out) -> {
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

  private static PartEncoder map(PartEncoder value) {
    return (in, out) -> {
      int start = out.length();
      List<Key> entries = new ArrayList<>();
      for (int left = in.takeBlockCount();
          left > 0;
          left = left > 1 ? left - 1 : in.takeBlockCount()) {
        out.add(ITEM);
        KeyBytes.addText(in.takeSized(new ByteSlice()), out);
        value.encode(in, out);
        entries.add(new Key(new ByteSlice().set(out.array(), start, out.length())));
        out.setLength(start);
      }
      entries.stream().sorted().forEach(entry -> entry.slice().copyTo(out));
      out.add(END);
    };
  }
}
