package io.github.avrojoin.bench.check;

import io.github.avrojoin.bench.data.Folders;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Join;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Compares an output folder with the digest that a join must have, which is kept with the data. */
public final class JoinCheck implements Check {
  private final Input expectedDigest;
  private final boolean hasRealRows;

  private JoinCheck(Join join, boolean hasRealRows) {
    this.expectedDigest =
        new Input(
            join.left().path().resolveSibling(join.name() + ".digest"),
            file -> Files.writeString(file, Digest.of(join).format()));
    this.hasRealRows = hasRealRows;
  }

  public static Check rowsOf(Join join) {
    return new JoinCheck(join, true);
  }

  /** For output that only has the join's size. */
  public static Check rowCountOf(Join join) {
    return new JoinCheck(join, false);
  }

  @Override
  public List<Input> inputs() {
    return List.of(expectedDigest);
  }

  @Override
  public void verify(Path output, Path stdout) throws IOException {
    if (!hasRealRows) {
      requireRowCount(
          Folders.mapParts(output, HashedRows::count).stream().mapToLong(Long::longValue).sum());
      return;
    }
    Digest actual = Digest.of(output);
    requireRowCount(actual.rows());
    if (actual.checksum() != expected().checksum()) {
      throw new IOException(
          "the output has the right number of rows, but wrong values or column names");
    }
  }

  private void requireRowCount(long rows) throws IOException {
    if (rows != expected().rows()) {
      throw new IOException("the output has " + rows + " rows, not " + expected().rows());
    }
  }

  private Digest expected() throws IOException {
    return Digest.parse(Files.readString(expectedDigest.path()));
  }
}
