package io.github.avrojoin.storage.format.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StripeFilterTest extends Sandbox {
  /** Three stripes of three rows, whose values rise. The second has a NaN and a row of nulls. */
  private void stripes() throws IOException {
    Configuration conf = new Configuration();
    TypeDescription type =
        TypeDescription.fromString(
            "struct<id:bigint,s:string,d:double,day:date,price:decimal(9,2),ts:timestamp>");
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(path("t.orc").toUri()),
            OrcFile.writerOptions(conf)
                .setSchema(type)
                .useUTCTimestamp(true)
                .fileSystem(FileSystem.getLocal(conf).getRaw()))) {
      for (int id = 0; id < 9; id++) {
        var batch = type.createRowBatch(1);
        batch.size = 1;
        batch.cols[2].reset();
        ((LongColumnVector) batch.cols[0]).vector[0] = id;
        batch.cols[1].reset();
        ((BytesColumnVector) batch.cols[1]).setVal(0, ("n" + id).getBytes(UTF_8));
        ((DoubleColumnVector) batch.cols[2]).vector[0] = id == 3 ? Double.NaN : id;
        ((LongColumnVector) batch.cols[3]).vector[0] = id;
        ((DecimalColumnVector) batch.cols[4]).set(0, HiveDecimal.create(id + ".5"));
        ((TimestampColumnVector) batch.cols[5])
            .set(0, Timestamp.from(Instant.ofEpochSecond(id * 864_000L)));
        for (int column = 1; id == 4 && column < 6; column++) {
          batch.cols[column].noNulls = false;
          batch.cols[column].isNull[0] = true;
        }
        writer.addRowBatch(batch);
        if (id % 3 == 2) {
          writer.writeIntermediateFooter();
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "id>=7,7 8",
    "id=3,3",
    "s=n5,5",
    "s<n1,0",
    "d<5.5,0 1 2 5",
    "d>7,3 8",
    "day=1970-01-03,2",
    "price>=6.5,6 7 8",
    "price<=0.5,0",
    "ts>=1970-03-12T00:00:00,7 8"
  })
  void keepsEveryWantedRowAndCountsTheOthers(String condition, String ids) throws IOException {
    stripes();
    run("convert @t.orc --select id --report @r.json --where " + condition)
        .prints("id", ids.split(" ", -1));
    assertThat(json("r.json").get("rows_read").asInt()).isEqualTo(9);
    assertThat(json("r.json").get("rows_filtered").asInt())
        .isEqualTo(9 - ids.split(" ", -1).length);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"id>=7", "s>=n7", "day>=1970-01-08", "price>7", "ts>=1970-03-12T00:00:00"})
  void doesNotReadAStripeThatIsRuledOut(String condition) throws IOException {
    stripes();
    byte[] bytes = Files.readAllBytes(path("t.orc"));
    Arrays.fill(bytes, 3, 300, (byte) 0);
    write("t.orc", bytes);
    run("convert @t.orc").fails(1, "t.orc", "corrupt");
    run("convert @t.orc --select id --where " + condition).prints("id", "7", "8");
  }
}
