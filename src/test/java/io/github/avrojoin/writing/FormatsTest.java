package io.github.avrojoin.writing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest extends Sandbox {
  @BeforeEach
  void writeTable() throws IOException {
    write("t.csv", "id,Full Name", "-1,=1+1", "2,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstandard", "deflate", "bzip2", "xz", "null"})
  void everyCodecIsReadByStockAvroAndByItself(String codec) throws IOException {
    run("convert @t.csv -o @out.avro --codec " + codec).succeeds();

    try (DataFileReader<GenericRecord> reader = AvroFiles.reader(path("out.avro"))) {
      assertThat(Objects.toString(reader.getMetaString("avro.codec"))).isEqualTo(codec);
      assertThat(reader.getSchema().getFields().get(1).getProp("sourceName"))
          .isEqualTo("Full Name");
    }
    assertThat(AvroFiles.read(path("out.avro")).stream().map(row -> row.get(0) + " " + row.get(1)))
        .containsExactly("-1 =1+1", "2 null");
    run("convert @out.avro").prints("id,Full Name", "-1,=1+1", "2,");
  }

  static Stream<Arguments> styles() {
    return Stream.of(
        arguments("--format tsv", "id\tFull Name\n-1\t=1+1\n2\t\n"),
        arguments(
            "--format jsonl",
            "{\"id\":-1,\"Full Name\":\"=1+1\"}\n{\"id\":2,\"Full Name\":null}\n"),
        arguments("--output-delimiter ; --output-null NA --no-output-header", "-1;=1+1\n2;NA\n"),
        arguments(
            "--output-bom --spreadsheet-safe --all-strings", "\ufeffid,Full Name\n-1,'=1+1\n2,\n"));
  }

  @ParameterizedTest
  @MethodSource("styles")
  void textIsStyledAsAsked(String options, String text) {
    assertThat(run("convert @t.csv " + options).output()).isEqualTo(text);
  }

  @Test
  void nestedValuesAreJsonAndBytesBase64() throws IOException {
    Schema schema =
        AvroFiles.schema(
            "m:{'type':'map','values':{'type':'array','items':['null','int']}}", "b:'bytes'");
    AvroFiles.write(
        path("n.avro"),
        AvroFiles.row(
            schema, Map.of("k", Arrays.asList(1, null)), ByteBuffer.wrap(new byte[] {-1, 0})));

    run("convert @n.avro").prints("m,b", "\"{\"\"k\"\":[1,null]}\",/wA=");
  }

  @Test
  void oneFileFromManyTasksHasOneHeader() throws IOException {
    run("convert @t.csv -o @out.csv.gz -D mapreduce.input.fileinputformat.split.maxsize=4")
        .succeeds();

    try (InputStream in = new GZIPInputStream(Files.newInputStream(path("out.csv.gz")))) {
      assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo(read("t.csv"));
    }
  }

  @Test
  void aFolderHasPartsAMarkAndAReportAndTextComesFromTheSamePass() throws IOException {
    run("join @t.csv @t.csv --on id --select id -o @out --text-output @copy.tsv").succeeds();

    assertThat(list("out"))
        .filteredOn(name -> !name.matches("part-.*\\.avro"))
        .containsExactly("_SUCCESS", "_report.json");
    assertThat(AvroFiles.texts(path("out")))
        .containsExactlyInAnyOrder("{'id': '-1'}", "{'id': '2'}");
    assertFile("copy.tsv", "id", "-1", "2");
  }
}
