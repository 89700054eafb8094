package io.github.avrojoin.row;

/** Writes a value of one type again as another. */
@FunctionalInterface
public interface Recoder {
  /** Appends the value that is all of {@code value}, which it may move. */
  void recode(ByteSlice value, ByteBuilder out);
}
