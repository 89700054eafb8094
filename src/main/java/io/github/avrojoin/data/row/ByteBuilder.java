package io.github.avrojoin.data.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;

/** A growing buffer that is reused from row to row, with Avro's encodings. */
public final class ByteBuilder {
  private static final int SHORT = 2 * Long.BYTES;

  private static final int LONGEST_VARINT = 10;

  private byte[] array;
  private int length;

  public ByteBuilder() {
    this(256);
  }

  public ByteBuilder(int capacity) {
    array = new byte[capacity];
  }

  /** The buffer itself. Appending may replace it. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
  }

  /** Cuts the content, or takes in what was written into reserved room. */
  public void setLength(int length) {
    this.length = length;
  }

  /** Makes room for this many more bytes, and returns the buffer. */
  public byte[] reserve(int more) {
    if (more > array.length - length) {
      grow(more);
    }
    return array;
  }

  private void grow(int more) {
    long wanted = Math.max(Math.addExact(length, more), array.length * 3L / 2);
    array = Arrays.copyOf(array, (int) Math.min(wanted, Integer.MAX_VALUE - 8));
  }

  public void add(int oneByte) {
    reserve(1)[length++] = (byte) oneByte;
  }

  public void add(byte[] source) {
    add(source, 0, source.length);
  }

  public void add(ByteBuilder source) {
    add(source.array, 0, source.length);
  }

  public void add(byte[] source, int from, int to) {
    int size = to - from;
    if (size >= 0
        && size <= SHORT
        && from <= source.length - SHORT
        && length <= array.length - SHORT) {
      // For a cell or a key, copying too much in two moves beats a call to arraycopy.
      long second = PackedBytes.get(source, from + Long.BYTES);
      PackedBytes.set(array, length, PackedBytes.get(source, from));
      PackedBytes.set(array, length + Long.BYTES, second);
    } else {
      System.arraycopy(source, from, reserve(size), length, size);
    }
    length += size;
  }

  public void addText(String text) {
    add(text.getBytes(UTF_8));
  }

  /** Avro's int and long: zigzag, then seven bits to a byte. */
  public void addLong(long value) {
    long bits = (value << 1) ^ (value >> 63);
    if ((bits & ~0x7FL) == 0) {
      add((int) bits);
    } else {
      length = PackedBytes.setLong(reserve(LONGEST_VARINT), length, value);
    }
  }

  /** Avro's string and bytes: the length, then the content. */
  void addSized(byte[] source, int from, int to) {
    addLong(to - from);
    add(source, from, to);
  }

  public void addBigEndian(long value, int size) {
    for (; size > Long.BYTES; size--) {
      add((int) (value >> 63));
    }
    PackedBytes.set(
        reserve(Long.BYTES), length, Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * size)));
    length += size;
  }

  public void addLittleEndian(long value, int size) {
    PackedBytes.set(reserve(Long.BYTES), length, value);
    length += size;
  }

  /**
   * Starts an array or a map whose size is not known yet, and gives the place for {@link
   * #endItems}.
   */
  public int startItems() {
    add(0);
    return length;
  }

  /** Ends it, once its items have been appended. */
  public void endItems(int start, int count) {
    if (count == 0) {
      return;
    }
    int end = length;
    addLong(count);
    byte[] head = Arrays.copyOfRange(array, end, length);
    if (head.length > 1) {
      System.arraycopy(array, start, array, start + head.length - 1, end - start);
    }
    System.arraycopy(head, 0, array, start - 1, head.length);
    array[length - 1] = 0;
  }

  /** A stream that appends to this buffer. */
  public OutputStream asStream() {
    return new OutputStream() {
      @Override
      public void write(int oneByte) {
        add(oneByte);
      }

      @Override
      public void write(byte[] source, int from, int size) {
        add(source, from, from + size);
      }
    };
  }

  public ByteSlice slice() {
    return new ByteSlice().set(this);
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, length);
  }

  /** The content, read as UTF-8. */
  @Override
  public String toString() {
    return new String(array, 0, length, UTF_8);
  }
}
