package io.github.avrojoin.data.row;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Builds a row out of the fields of one or two others, by copying bytes. Fields that stay
 * neighbours are copied together, so an inner join of all columns is two copies.
 */
public final class Splicer {
  private static final byte[] NOTHING = {};

  /** A constant, followed by a run of fields of one row. */
  private static final class Part {
    byte[] constant = NOTHING;
    boolean second;
    int from;
    int to;
    @Nullable Recoder recoder;
  }

  private final Part[] parts;

  /** The only part, if it is fields that stay as they are. They need no copy. */
  private final @Nullable Part run;

  private final ByteBuilder out = new ByteBuilder();
  private final ByteSlice result = new ByteSlice();

  private Splicer(List<Part> parts) {
    this.parts = parts.toArray(Part[]::new);
    Part only = parts.size() == 1 ? parts.get(0) : null;
    run = only != null && only.constant.length == 0 && only.recoder == null ? only : null;
  }

  /** Keeps these fields of a record, in this order. */
  public static Splicer projecting(Schema record, List<Integer> positions) {
    Builder builder = new Builder(record, record, Resolution::new);
    positions.forEach(
        position -> builder.first(position, record.getFields().get(position).schema()));
    return builder.build();
  }

  public ByteSlice apply(Row row) {
    return apply(row, row);
  }

  /** The new row, valid until the next call and while the two rows are. */
  public ByteSlice apply(Row first, Row second) {
    if (run != null) {
      Row row = run.second ? second : first;
      return result.set(row.bytes().array, row.start(run.from), row.start(run.to));
    }
    return copy(first, second);
  }

  private ByteSlice copy(Row first, Row second) {
    out.clear();
    for (Part part : parts) {
      if (part.constant.length > 0) {
        out.add(part.constant);
      }
      if (part.from == part.to) {
        continue;
      }
      Row row = part.second ? second : first;
      byte[] array = row.bytes().array;
      int from = row.start(part.from);
      int to = row.start(part.to);
      if (part.recoder == null) {
        out.add(array, from, to);
      } else {
        part.recoder.recode(result.set(array, from, to), out);
      }
    }
    return result.set(out);
  }

  /** Lists the new row's fields in order. */
  public static final class Builder {
    private final Schema first;
    private final Schema second;
    private final List<Part> parts = new ArrayList<>();

    private final BiFunction<Schema, Schema, Recoder> recoders;

    /** A field whose bytes do not fit its new type goes through one of {@code recoders}. */
    public Builder(Schema first, Schema second, BiFunction<Schema, Schema, Recoder> recoders) {
      this.recoders = recoders;
      this.first = first;
      this.second = second;
    }

    public void first(int field, Schema as) {
      field(false, field, as);
    }

    public void second(int field, Schema as) {
      field(true, field, as);
    }

    /** A field of the first row that always goes through this recoder. */
    public void recoded(int field, Recoder recoder) {
      add(false, field).recoder = recoder;
    }

    public void constant(byte[] encoded) {
      if (encoded.length > 0) {
        Part part = openPart();
        ByteBuilder longer = new ByteBuilder();
        longer.add(part.constant);
        longer.add(encoded);
        part.constant = longer.toArray();
      }
    }

    private void field(boolean ofSecond, int field, Schema as) {
      Schema type = (ofSecond ? second : first).getFields().get(field).schema();
      Optional<byte[]> prefix = Encodings.prefix(type, as);
      if (prefix.isEmpty()) {
        add(ofSecond, field).recoder = recoders.apply(type, as);
        return;
      }
      constant(prefix.get());
      Part last = parts.isEmpty() ? null : parts.get(parts.size() - 1);
      if (last != null
          && last.from < last.to
          && last.second == ofSecond
          && last.to == field
          && last.recoder == null) {
        last.to++;
      } else {
        add(ofSecond, field);
      }
    }

    private Part add(boolean ofSecond, int field) {
      Part part = openPart();
      part.second = ofSecond;
      part.from = field;
      part.to = field + 1;
      return part;
    }

    /** The last part if it has no fields yet, else a new one. */
    private Part openPart() {
      if (parts.isEmpty() || parts.get(parts.size() - 1).to > 0) {
        parts.add(new Part());
      }
      return parts.get(parts.size() - 1);
    }

    public Splicer build() {
      return new Splicer(parts);
    }
  }
}
