package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.avro.Schema;

/** Shreds a record, array, map or union from its encoding into columns. */
final class NestedWriter implements RowGroupWriter.FieldWriter {
  private final List<LeafShredder> columns = new ArrayList<>();
  private final BiFunction<Nesting.Leaf, Schema, ColumnWriter> newColumn;
  private final FieldCodec codec;
  private final Shredder shredder;
  private final ColumnWriter.Scratch scratch;

  NestedWriter(
      Nesting part,
      Schema type,
      BiFunction<Nesting.Leaf, Schema, ColumnWriter> newColumn,
      ColumnWriter.Scratch scratch) {
    this.newColumn = newColumn;
    this.scratch = scratch;
    codec = new FieldCodec(type);
    shredder = of(part, type);
  }

  @Override
  public void add(Vector values) throws IOException {
    Flat rows = codec.encode(values.flat(), scratch.encoded);
    ByteSlice in = new ByteSlice();
    for (int row = 0; row < rows.size(); row++) {
      shredder.write(rows.get(row, in), 0);
    }
    for (LeafShredder column : columns) {
      column.endBatch(rows.bytes, scratch.decoded);
    }
  }

  private Shredder of(Nesting part, Schema type) {
    Nesting inner = part instanceof Nesting.Maybe maybe ? maybe.value() : part;
    if (inner instanceof Nesting.Leaf leaf) {
      columns.add(new LeafShredder(leaf, type, newColumn.apply(leaf, type)));
      return columns.get(columns.size() - 1);
    }
    if (!type.isUnion()) {
      return inner instanceof Nesting.Repeated list
          ? items(list, type)
          : all(inner.parts(), Types.parts(type));
    }
    int first = columns.size();
    List<Schema> values = Types.valueBranches(type);
    List<Shredder> byBranch =
        new ArrayList<>(
            values.size() == 1
                ? List.of(of(inner, values.get(0)))
                : members(inner.parts(), values));
    if (part instanceof Nesting.Maybe maybe) {
      byBranch.add(type.getIndexNamed("null"), absent(first, maybe.definition()));
    }
    return (in, repetition) -> byBranch.get(in.takeInt()).write(in, repetition);
  }

  /** Says in the columns from {@code first} on that what is there at this level is not. */
  private Shredder absent(int first, int definition) {
    List<LeafShredder> below = List.copyOf(columns.subList(first, columns.size()));
    return (in, repetition) -> {
      for (LeafShredder column : below) {
        column.addLevels(definition - 1, repetition);
      }
    };
  }

  private Shredder all(List<Nesting> parts, List<Schema> types) {
    List<Shredder> fields = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      fields.add(of(parts.get(i), types.get(i)));
    }
    return inTurn(fields.toArray(Shredder[]::new));
  }

  private static Shredder inTurn(Shredder[] parts) {
    return (in, repetition) -> {
      for (Shredder part : parts) {
        part.write(in, repetition);
      }
    };
  }

  private Shredder items(Nesting.Repeated list, Schema type) {
    int first = columns.size();
    Shredder item =
        type.getType() == Schema.Type.MAP
            ? all(list.item().parts(), List.of(Types.STRING, type.getValueType()))
            : of(list.item(), type.getElementType());
    Shredder empty = absent(first, list.definition());
    return (in, repetition) -> {
      int level = repetition;
      long count = in.takeLong();
      if (count == 0) {
        empty.write(in, repetition);
      }
      for (; count != 0; count = in.takeLong()) {
        if (count < 0) {
          in.takeLong();
        }
        for (long left = Math.abs(count); left > 0; left--) {
          item.write(in, level);
          level = list.repetition();
        }
      }
    };
  }

  /** For each type of a union, what sets its field of the group and no other. */
  private List<Shredder> members(List<Nesting> parts, List<Schema> types) {
    Shredder[] set = new Shredder[parts.size()];
    Shredder[] unset = new Shredder[parts.size()];
    for (int i = 0; i < set.length; i++) {
      Nesting.Maybe member = (Nesting.Maybe) parts.get(i);
      int first = columns.size();
      set[i] = of(member.value(), types.get(i));
      unset[i] = absent(first, member.definition());
    }
    List<Shredder> members = new ArrayList<>();
    for (int i = 0; i < set.length; i++) {
      Shredder[] one = unset.clone();
      one[i] = set[i];
      members.add(inTurn(one));
    }
    return members;
  }
}
