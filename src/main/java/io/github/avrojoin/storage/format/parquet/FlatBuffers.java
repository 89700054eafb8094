package io.github.avrojoin.storage.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.avrojoin.data.row.ByteBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * As much of FlatBuffers as Arrow's schema needs. A table is a map from its slots to numbers,
 * strings, tables and lists of tables. A string has a character for each byte.
 */
final class FlatBuffers {
  private static final int SLOT_BYTES = Long.BYTES;

  private FlatBuffers() {}

  /** A stored table. A damaged one throws a runtime exception. */
  record Table(ByteBuffer bytes, int at) {
    static Table root(ByteBuffer bytes) {
      return new Table(bytes, 0).followed(0);
    }

    private Table followed(int reference) {
      int offset = bytes.getInt(reference);
      if (offset <= 0) {
        throw new IllegalArgumentException("an offset points backward");
      }
      return new Table(bytes, reference + offset);
    }

    private Optional<Integer> place(int slot) {
      int slots = at - bytes.getInt(at);
      int entry = Short.BYTES * (2 + slot);
      return Optional.of(entry < bytes.getChar(slots) ? (int) bytes.getChar(slots + entry) : 0)
          .filter(offset -> offset > 0)
          .map(offset -> at + offset);
    }

    Optional<Long> number(int slot, int size) {
      return place(slot)
          .map(
              place ->
                  switch (size) {
                    case 1 -> (long) bytes.get(place);
                    case 2 -> (long) bytes.getShort(place);
                    case 4 -> (long) bytes.getInt(place);
                    default -> bytes.getLong(place);
                  });
    }

    Optional<Table> table(int slot) {
      return place(slot).map(this::followed);
    }

    Optional<String> text(int slot) {
      return table(slot)
          .map(
              text ->
                  ISO_8859_1
                      .decode(bytes.slice(text.at + Integer.BYTES, bytes.getInt(text.at)))
                      .toString());
    }

    List<Table> tables(int slot) {
      return table(slot)
          .map(
              list ->
                  IntStream.rangeClosed(1, bytes.getInt(list.at))
                      .boxed()
                      .map(i -> followed(list.at + Integer.BYTES * i))
                      .collect(Collectors.toList()))
          .orElse(List.of());
    }
  }

  /** The buffer, of a length that eight divides. */
  static byte[] write(Map<Integer, ?> root) {
    ByteBuilder out = new ByteBuilder();
    out.addLittleEndian(0, Integer.BYTES);
    link(0, root, out);
    align(out);
    return out.toArray();
  }

  /** Appends a value, and points the offset at {@code reference} to it. */
  private static void link(int reference, Object value, ByteBuilder out) {
    align(out);
    int start = out.length();
    if (value instanceof String text) {
      out.addLittleEndian(text.length(), Integer.BYTES);
      out.add(text.getBytes(ISO_8859_1));
      out.add(0);
    } else if (value instanceof List<?> tables) {
      out.addLittleEndian(tables.size(), Integer.BYTES);
      out.add(new byte[Integer.BYTES * tables.size()]);
      for (int i = 0; i < tables.size(); i++) {
        link(start + Integer.BYTES * (i + 1), tables.get(i), out);
      }
    } else {
      start = addTable((Map<?, ?>) value, out);
    }
    ByteBuffer.wrap(out.array())
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(reference, start - reference);
  }

  /** Every slot takes eight bytes, so that a number reads the same at any size. */
  private static int addTable(Map<?, ?> table, ByteBuilder out) {
    int count = table.keySet().stream().mapToInt(slot -> (Integer) slot + 1).max().orElse(0);
    int slots = out.length();
    out.addLittleEndian(Short.BYTES * (2L + count), Short.BYTES);
    out.addLittleEndian(SLOT_BYTES * (1L + count), Short.BYTES);
    for (int slot = 0; slot < count; slot++) {
      out.addLittleEndian(table.containsKey(slot) ? SLOT_BYTES * (1L + slot) : 0, Short.BYTES);
    }
    align(out);
    int start = out.length();
    out.addLittleEndian(start - slots, SLOT_BYTES);
    for (int slot = 0; slot < count; slot++) {
      out.addLittleEndian(
          table.get(slot) instanceof Number number ? number.longValue() : 0, SLOT_BYTES);
    }
    for (int slot = 0; slot < count; slot++) {
      Object value = table.get(slot);
      if (value != null && !(value instanceof Number)) {
        link(start + SLOT_BYTES * (1 + slot), value, out);
      }
    }
    return start;
  }

  private static void align(ByteBuilder out) {
    out.add(new byte[-out.length() & (Long.BYTES - 1)]);
  }
}
