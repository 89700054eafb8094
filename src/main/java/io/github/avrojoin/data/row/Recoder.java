package io.github.avrojoin.data.row;

/** Writes a value of one type again as another. */
@FunctionalInterface
public interface Recoder {
  /** Appends the value that is all of {@code value}, which it may move. */
  void recode(ByteSlice value, ByteBuilder out);

  /**
   * For an array or a map, given what takes one of its items or values off the front of the bytes.
   */
  static Recoder ofItems(Recoder item, boolean isMap) {
    ByteSlice key = new ByteSlice();
    return (in, out) -> {
      int start = out.startItems();
      int count = 0;
      for (int left = in.takeBlockCount();
          left > 0;
          left = left > 1 ? left - 1 : in.takeBlockCount()) {
        if (isMap) {
          in.takeSized(key).copySizedTo(out);
        }
        item.recode(in, out);
        count++;
      }
      out.endItems(start, count);
    };
  }
}
