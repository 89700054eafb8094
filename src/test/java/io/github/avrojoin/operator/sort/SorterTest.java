package io.github.avrojoin.operator.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SorterTest {
  @TempDir Path folder;
  private int files;
  private int ticks;

  /** The budgets are for no run on disk, a few, and more than are merged at once. */
  @ParameterizedTest
  @ValueSource(longs = {1 << 30, 300_000, 3_000})
  void sortsStablyAndShowsProgress(long budget) throws IOException {
    Sorter sorter = new Sorter(new Spill(this::newFile, budget, () -> ticks++));
    Random random = new Random(budget);
    for (int use = 0; use < 2; use++) {
      List<List<String>> rows = new ArrayList<>();
      for (int i = 0; i < 20_000; i++) {
        rows.add(
            List.of(
                "a long shared prefix".substring(0, random.nextInt(12)) + random.nextInt(50),
                "row " + i));
        sorter.accept(ByteSlice.of(rows.get(i).get(0)), ByteSlice.of(rows.get(i).get(1)));
      }
      rows.sort(Comparator.comparing(row -> row.get(0)));
      List<List<String>> sorted = new ArrayList<>();
      ticks = 0;
      sorter.drainTo((key, row) -> sorted.add(List.of(key.toString(), row.toString())));
      assertThat(sorted).isEqualTo(rows);
      assertThat(ticks).isPositive();
    }
    assertThat(files > 0).isEqualTo(budget < 1 << 30);
  }

  private FileChannel newFile() throws IOException {
    return FileChannel.open(
        folder.resolve("spill" + files++),
        StandardOpenOption.CREATE_NEW,
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }
}
