package io.github.avrojoin.data.key;

import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.util.function.Consumer;
import org.apache.avro.Schema;

/** Gives each value of a column its part of a key. For one thread. */
final class ColumnKeys {
  private final Flat parts = new Flat();
  private final Flat encoded = new Flat();
  private final ByteSlice value = new ByteSlice();
  private final Consumer<Flat> encoder;
  private boolean mayHaveNulls;

  /** For a column whose values {@code any} takes in their encoding. */
  ColumnKeys(Schema type, PartEncoder any) {
    encoder = ofEncoded(type, any);
  }

  /**
   * For a column that is compared as equal. {@code text} takes the content of a value that is text.
   */
  ColumnKeys(Schema record, KeyColumn column, PartEncoder text) {
    Schema type = record.getFields().get(column.path().get(0)).schema();
    boolean exact =
        column.readAs() == null && column.normalization().equals(KeyNormalization.EXACT);
    encoder =
        switch (Kind.of(Types.valueType(type))) {
          case INT, LONG -> values -> addNumbers(values, 1);
          case DATE -> values -> addNumbers(values, PartEncoder.SECONDS_PER_DAY);
          case STRING, UUID_TEXT ->
              values -> {
                if (!exact || !addPlainTexts(values)) {
                  addEach(values, text);
                }
              };
          default -> ofEncoded(type, PartEncoder.of(record, column, text));
        };
  }

  private Consumer<Flat> ofEncoded(Schema type, PartEncoder any) {
    FieldCodec codec = new FieldCodec(type);
    return values -> addEach(codec.encode(values, encoded), any);
  }

  /** The parts, one after another from the start of the vector's bytes. */
  Flat encode(Vector values) {
    parts.reset(values.size(), false);
    mayHaveNulls = true;
    encoder.accept(values.flat());
    return parts;
  }

  /** False if none of the last parts is null. */
  boolean mayHaveNulls() {
    return mayHaveNulls;
  }

  private void addNumbers(Flat values, long factor) {
    int count = values.size();
    byte[] to = parts.ownBytes(count * KeyBytes.MOST_WHOLE_BYTES);
    int[] starts = parts.starts;
    int[] ends = parts.ends;
    long[] numbers = values.longs;
    boolean[] nulls = values.nulls;
    int at = 0;
    for (int i = 0; i < count; i++) {
      starts[i] = at;
      if (nulls[i]) {
        to[at++] = KeyBytes.NULL;
      } else {
        at = KeyBytes.setWhole(numbers[i] * factor, to, at);
      }
      ends[i] = at;
    }
    mayHaveNulls = values.hasNulls;
  }

  /**
   * Says whether all are texts that stand in a key as they are: with no zero to escape, and no
   * wrapping to take off.
   */
  private boolean addPlainTexts(Flat values) {
    int count = values.size();
    byte[] from = values.bytes;
    byte[] to = parts.ownBytes(Math.toIntExact(Pieces.bytesOf(values) + 3L * count));
    int at = 0;
    for (int i = 0; i < count; i++) {
      parts.starts[i] = at;
      int start = values.starts[i];
      int length = values.ends[i] - start;
      if (values.nulls[i]) {
        to[at++] = KeyBytes.NULL;
      } else {
        at =
            KeyNormalization.mayBeWrapped(from, start, length)
                ? -1
                : KeyBytes.setPlainText(from, start, length, to, at);
        if (at < 0) {
          return false;
        }
      }
      parts.ends[i] = at;
    }
    mayHaveNulls = values.hasNulls;
    return true;
  }

  private void addEach(Flat values, PartEncoder each) {
    for (int i = 0; i < values.size(); i++) {
      ByteBuilder out = parts.start(i);
      if (values.nulls[i]) {
        out.add(KeyBytes.NULL);
      } else {
        each.encode(values.get(i, value), out);
      }
      parts.end(i);
    }
  }
}
