package io.github.avrojoin.storage.format.parquet;

/**
 * How a writer divides its memory. Half is for the finished pages of a row group, and the columns
 * share the rest evenly.
 *
 * @param groupBytes of compressed pages, which end a row group
 * @param pageBytes of plain values, which end a page
 * @param dictionaryBytes of heap, for one column
 */
record WriteLimits(long groupBytes, int pageBytes, int dictionaryBytes) {
  static WriteLimits of(long memory, int columns) {
    long share = memory / Math.max(1, columns);
    return new WriteLimits(
        clamp(memory / 2, 64 << 10, 32 << 20),
        clamp(share / 12, 128, 256 << 10),
        clamp(share / 4, 512, 2 << 20));
  }

  private static int clamp(long bytes, int least, int most) {
    return (int) Math.max(least, Math.min(most, bytes));
  }

  /** So many levels or dictionary indexes end a page too. */
  int pageEntries() {
    return pageBytes / Long.BYTES;
  }
}
