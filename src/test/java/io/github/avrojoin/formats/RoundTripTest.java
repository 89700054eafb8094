package io.github.avrojoin.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random schemas and rows come back equal, through this reader and through Parquet's own. */
class RoundTripTest extends Sandbox {
  private Schema schema;
  private List<GenericRecord> rows;

  private void writeRandom(RandomSchemas random) throws IOException {
    schema = random.record(3);
    rows = random.rows(schema, 300);
    AvroFiles.write(path("in.avro"), schema, rows);
  }

  private void assertSameRows(String name) throws IOException {
    assertThat(trees(AvroFiles.read(path(name)))).isEqualTo(trees(rows));
  }

  /** Maps compare in any order of their keys, and NaN equals itself. */
  private static List<JsonNode> trees(List<GenericRecord> records) throws IOException {
    List<JsonNode> trees = new ArrayList<>();
    ObjectMapper json = new ObjectMapper();
    for (GenericRecord record : records) {
      trees.add(json.readTree(record.toString()));
    }
    return trees;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void throughParquet(int seed) throws IOException {
    writeRandom(new RandomSchemas(seed));

    run("convert @in.avro -o @t.parquet").succeeds();
    run("convert @t.parquet -o @out.avro").succeeds();

    assertSameRows("out.avro");
    assertThat(AvroFiles.schemaOf(path("out.avro"))).isEqualTo(schema);
  }

  /** It gives a decimal as the number that is stored, so {@link ParquetTest} has those. */
  @ParameterizedTest
  @ValueSource(ints = {7, 8, 9, 10})
  void toParquetsOwnReader(int seed) throws IOException {
    writeRandom(new RandomSchemas(seed).withoutDecimals());

    run("convert @in.avro -o @t.parquet").succeeds();

    Configuration conf = new Configuration();
    conf.setBoolean("parquet.avro.add-list-element-records", false);

    List<GenericRecord> read = new ArrayList<>();
    try (var reader =
        AvroParquetReader.<GenericRecord>builder(new LocalInputFile(path("t.parquet")))
            .withDataModel(GenericData.get())
            .withConf(conf)
            .usePageChecksumVerification(true)
            .build()) {
      for (GenericRecord row = reader.read(); row != null; row = reader.read()) {
        read.add(row);
      }
    }
    assertThat(trees(read)).isEqualTo(trees(rows));
  }

  @ParameterizedTest
  @ValueSource(ints = {11, 12, 13, 14, 15, 16})
  void fromParquetsOwnWriterInEachVersion(int seed) throws IOException {
    writeRandom(new RandomSchemas(seed));
    try (var writer =
        AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(path("t.parquet")))
            .withSchema(schema)
            .withDataModel(GenericData.get())
            .config("parquet.avro.write-old-list-structure", "false")
            .withWriterVersion(
                ParquetProperties.WriterVersion.fromString(seed % 2 == 0 ? "v1" : "v2"))
            .withDictionaryEncoding(seed % 3 == 0)
            .withPageRowCountLimit(40)
            .withRowGroupRowCountLimit(110)
            .build()) {
      for (GenericRecord row : rows) {
        writer.write(row);
      }
    }

    run("convert @t.parquet -o @out.avro -D mapreduce.input.fileinputformat.split.maxsize=3000")
        .succeeds();

    assertSameRows("out.avro");
  }

  @ParameterizedTest
  @ValueSource(ints = {21, 22, 23, 24})
  void throughJsonLinesInManySplits(int seed) throws IOException {
    writeRandom(new RandomSchemas(seed));
    write("s.avsc", schema.toString());

    run("convert @in.avro -o @t.jsonl").succeeds();
    run("convert @t.jsonl --schema @s.avsc -o @out.avro -D"
            + " mapreduce.input.fileinputformat.split.maxsize=15000")
        .succeeds();

    assertSameRows("out.avro");
  }
}
