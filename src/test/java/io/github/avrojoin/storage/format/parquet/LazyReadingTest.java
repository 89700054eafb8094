package io.github.avrojoin.storage.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.apache.parquet.format.SchemaElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LazyReadingTest extends Sandbox {
  private void copy(String query, String options) throws SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.execute("copy (" + query + ") to '" + path("t.parquet") + "' (" + options + ")");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v2"})
  void columnsCatchUpAfterBatchesThatNobodyAskedFor(String version) throws SQLException {
    copy(
        "select i, if(i % 3 = 0, null, 'k' || i % 5) k, if(i % 4 = 0, null, 't' || i) t, i / 2 d, i"
            + " % 2 = 0 b, if(i = 7001, null, range(i % 4)) l from range(9000) r(i)",
        "parquet_version " + version);
    run("convert @t.parquet --format jsonl --filter i%3500=1")
        .prints(
            "{\"i\":1,\"k\":\"k1\",\"t\":\"t1\",\"d\":0.5,\"b\":false,\"l\":[0]}",
            "{\"i\":3501,\"k\":null,\"t\":\"t3501\",\"d\":1750.5,\"b\":false,\"l\":[0]}",
            "{\"i\":7001,\"k\":\"k1\",\"t\":\"t7001\",\"d\":3500.5,\"b\":false,\"l\":null}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "compression snappy",
        "compression zstd, parquet_version v2",
        "compression lz4_raw"
      })
  void aPageTooLargeToHoldIsReadInPieces(String options) throws SQLException {
    copy(
        "select i, if(i % 7 = 0, null, repeat('x', 4000 + i % 9) || i) t from range(6000) r(i)",
        options);
    run("convert @t.parquet --add n=length(t) --add e=substr(t,length(t)-4) --select i,n,e --filter"
            + " i%2333=1")
        .prints("i,n,e", "1,4002,xxxx1", "2334,4007,x2334", "4667,4009,x4667");
  }

  @Test
  void aDictionaryWithAnEntryThatCannotBeConvertedStaysAsStored() throws IOException {
    SchemaElement type = new SchemaElement("t").setType(org.apache.parquet.format.Type.INT64);
    ByteBuilder page = new ByteBuilder();
    page.addLittleEndian(5, 8);
    page.addLittleEndian(-1, 8);
    page.reserve(Flat.SPARE_BYTES);
    PageDictionary dictionary =
        new PageDictionary(
            new Nesting.Leaf(0, type, List.of("t"), 1, 0),
            (stored, count, spare) -> {
              stored.longs[0] *= 2;
              throw new MalformedRowException("unfit");
            },
            new PageContent(page),
            2);
    assertThat(dictionary.isConverted).isFalse();
    assertThat(dictionary.entries.longs).containsExactly(5, -1, 0);
    assertThat(dictionary.entries.nulls).containsExactly(false, false, true);
  }
}
