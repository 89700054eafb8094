package io.github.avrojoin.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.FramedFormat;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One class and one line in {@code META-INF/services} make a format that every command can use. */
class PluggedFormatTest extends Sandbox {
  @BeforeEach
  void convertInSeveralParts() throws IOException {
    write("l.csv", "id,name,qty,note", "1,pen,5,a", "2,ink,50,b", "3,nib,70,c");
    write("r.csv", "id,city", "1,Oslo", "2,Lima");
    run("convert @l.csv -o @l.framed -D mapreduce.input.fileinputformat.split.maxsize=10")
        .succeeds();
  }

  @Test
  void itsPartsAreCombinedAndReadBack() {
    assertThat(run("convert @l.framed").output())
        .isEqualTo("id,name,qty,note\n1,pen,5,a\n2,ink,50,b\n3,nib,70,c\n");
    assertThat(run("inspect @l.framed").output()).contains("framed", "long");
  }

  @Test
  void aFileWithNoRowsKeepsItsColumns() {
    run("convert @l.framed --where id>9 -o @none.framed").succeeds();
    run("convert @none.framed").prints("id,name,qty,note");
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "repartition"})
  void itsReaderGetsTheWantedColumnsAndPredicates(String strategy) throws IOException {
    FramedFormat.REQUESTS.clear();
    run("join @l.framed @r.csv --on id --left-where QTY>10 --select name,city --report @r.json"
            + " --strategy "
            + strategy)
        .prints("name,city", "ink,Lima");
    assertThat(FramedFormat.REQUESTS)
        .containsOnly(
            new ScanRequest(
                List.of(0, 1, 2),
                List.of(
                    new ColumnRange(
                        "qty",
                        new ValueRange(
                            Types.named("long"),
                            new ValueRange.Bound(new Key(ByteSlice.of(new byte[] {20})), false),
                            null,
                            false,
                            true))),
                null));
    assertThat(Counts.of(json("r.json").get("left"))).isEqualTo(new Counts(1, 1, 0, 0, 1));
  }

  @Test
  void itsFilesMergeAndHavePartitions() throws IOException {
    run("convert @l.framed --where id=1 -o @t/day=1/a.framed").succeeds();
    run("convert @r.csv --where id=2 -o @t/day=2/b.framed").succeeds();
    run("convert @t").prints("id,name,qty,note,city,day", "1,pen,5,a,,1", "2,,,,Lima,2");
    write("t/c.csv", "id", "3");
    run("convert @t").fails(2, "is framed but", "c.csv");
  }
}
