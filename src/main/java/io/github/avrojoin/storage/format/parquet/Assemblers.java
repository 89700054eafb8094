package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;

/** Builds the assemblers of a row's fields, and keeps the readers of the columns that they use. */
final class Assemblers {
  private final List<LeafCursor> columns = new ArrayList<>();
  private final ValueDecoders.Calendars calendars;

  private final PageBuffers buffers;

  Assemblers(ValueDecoders.Calendars calendars, PageBuffers buffers) {
    this.buffers = buffers;
    this.calendars = calendars;
  }

  List<LeafCursor> columns() {
    return columns;
  }

  Assembler of(Nesting part, Schema type) {
    Nesting inner = part instanceof Nesting.Maybe maybe ? maybe.value() : part;
    if (inner instanceof Nesting.Leaf leaf) {
      columns.add(new LeafCursor(new ColumnReader(leaf, type, calendars, buffers), type));
      return columns.get(columns.size() - 1);
    }
    int first = columns.size();
    Assembler value = present(inner, type);
    if (!(part instanceof Nesting.Maybe maybe)) {
      return value;
    }
    LeafCursor[] below = since(first);
    byte[] encodedNull = Types.encodedNull(type);
    return out -> {
      if (isThere(below, maybe.definition())) {
        value.read(out);
      } else {
        out.add(encodedNull);
      }
    };
  }

  private LeafCursor[] since(int first) {
    return columns.subList(first, columns.size()).toArray(LeafCursor[]::new);
  }

  /** If it is not, the one entry that each of its columns has for it is passed over. */
  private static boolean isThere(LeafCursor[] below, int definition) throws IOException {
    if (below[0].definition() >= definition) {
      return true;
    }
    for (LeafCursor column : below) {
      column.skip();
    }
    return false;
  }

  /** A group or a list that is not null, with its branch if its type is a union. */
  private Assembler present(Nesting part, Schema type) {
    List<Schema> branches = Types.valueBranches(type);
    if (branches.size() > 1) {
      return member(part.parts(), branches, type);
    }
    Schema value = branches.get(0);
    Assembler bare =
        part instanceof Nesting.Repeated list
            ? items(list, value)
            : all(part.parts(), Types.parts(value));
    if (!type.isUnion()) {
      return bare;
    }
    int branch = type.getTypes().indexOf(value);
    return out -> {
      out.addLong(branch);
      bare.read(out);
    };
  }

  private Assembler all(List<Nesting> parts, List<Schema> types) {
    Assembler[] fields = new Assembler[parts.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = of(parts.get(i), types.get(i));
    }
    return out -> {
      for (Assembler field : fields) {
        field.read(out);
      }
    };
  }

  private Assembler items(Nesting.Repeated list, Schema type) {
    int first = columns.size();
    Assembler item =
        type.getType() == Schema.Type.MAP
            ? all(list.item().parts(), List.of(Types.STRING, type.getValueType()))
            : of(list.item(), type.getElementType());
    LeafCursor[] below = since(first);
    return out -> {
      int start = out.startItems();
      int count = 0;
      for (boolean more = isThere(below, list.definition());
          more;
          more = below[0].repetition() == list.repetition()) {
        item.read(out);
        count++;
      }
      out.endItems(start, count);
    };
  }

  /** A union of several types is stored as a group in which one field is set. */
  private Assembler member(List<Nesting> parts, List<Schema> branches, Schema union) {
    record Member(int branch, int definition, Assembler value) {}
    List<Member> members = new ArrayList<>();
    List<LeafCursor[]> below = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Nesting.Maybe maybe = (Nesting.Maybe) parts.get(i);
      int first = columns.size();
      members.add(
          new Member(
              union.getTypes().indexOf(branches.get(i)),
              maybe.definition(),
              of(maybe.value(), branches.get(i))));
      below.add(since(first));
    }
    return out -> {
      int set = 0;
      for (int i = 0; i < members.size(); i++) {
        if (isThere(below.get(i), members.get(i).definition())) {
          out.addLong(members.get(i).branch());
          members.get(i).value().read(out);
          set++;
        }
      }
      if (set != 1) {
        throw new MalformedRowException("a union has " + set + " values");
      }
    };
  }
}
