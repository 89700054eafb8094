package io.github.avrojoin.reconciling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.Objects;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InPlaceTest extends Sandbox {
  @BeforeEach
  void writeChanges() throws IOException {
    write("changes.csv", "id,name", "2,Bob");
  }

  private Run upsert(String base) {
    return run("upsert @" + base + " @changes.csv --on id --in-place");
  }

  @Test
  void textKeepsItsDialect() throws IOException {
    write("base.txt", "\uFEFFid;name;n\r\n1;\"A;da\";NA\r\n2;Bo;1,5\r\n".getBytes(UTF_8));
    upsert("base.txt --left-null NA").succeeds();
    assertThat(read("base.txt")).isEqualTo("\uFEFFid;name;n\r\n1;\"A;da\";NA\r\n2;Bob;1,5\r\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "base.csv.gz||gzip",
        "base.jsonl||JSON Lines",
        "base.avro|--codec deflate|deflate",
        "base|--bucket-by id --buckets 3|3, by id",
        "base|--format parquet --partition-by zone|zone=",
        "base|--format tsv|\\t"
      })
  void aTableKeepsItsForm(String base, String options, String shown) throws IOException {
    write("rows.csv", "id,name,zone", "1,Ada,n", "2,Bo,s");
    run("convert @rows.csv -o @" + base + " " + Objects.toString(options, "")).succeeds();
    upsert(base).succeeds();
    run("convert @" + base).prints("id,name,zone", "1,Ada,n", "2,Bob,s");
    assertThat(run("inspect @" + base).output()).contains(shown);
  }

  @Test
  void aRowMovesToItsNewPartitionAndLeavesTheOld() throws IOException {
    write("rows.csv", "id,name", "1,Ada", "2,Bo");
    run("convert @rows.csv --partition-by name -o @base").succeeds();
    upsert("base").succeeds();
    assertThat(list("base")).containsExactly("_SUCCESS", "_report.json", "name=Ada", "name=Bob");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Customers\\n\\nid,name\\n1,A\\n2,B||title",
        "id,name\\n1,A\\n#x|--left-comment #|comment",
        "id,name\\n1,A|--left-encoding latin1|UTF-8",
        "id,name\\n1,A|--left-where id>1|filter",
        "1,A,x|--left-columns id,name,_|not read",
        "id,name,name\\n1,A,B||header",
        "id,name\\n1,A|--output-bom|keeps its own"
      })
  void whatWouldBeLostIsRefused(String text, String options, String cause) throws IOException {
    write("base.csv", text.replace("\\n", "\n"));
    upsert("base.csv " + Objects.toString(options, ""))
        .fails(2, "--in-place cannot replace", cause);
    assertThat(read("base.csv")).isEqualTo(text.replace("\\n", "\n") + "\n");
  }

  @Test
  void otherFilesFormatsAndBadRowsAreNotLost() throws IOException {
    run("convert @changes.csv -o @base").succeeds();
    write("base/_notes.txt", "mine");
    upsert("base").fails(2, "_notes.txt");
    run("convert @changes.csv -o @base.xlsx").succeeds();
    upsert("base.xlsx").fails(2, "cannot write its format");
    write("base.jsonl", "{\"id\":1,\"name\":5}", "{\"id\":2,\"name\":\"Bo\"}");
    upsert("base.jsonl").fails(2, "mixed kinds");
    write("base.csv", "id,name", "1,Ada", "2,Bo,x");
    upsert("base.csv --rejects @bad.csv").fails(1, "would lose the 1 bad row");
  }

  @Test
  void aFolderIsWrittenInTheFormatOfTheBase() throws IOException {
    run("convert @changes.csv -o @base.parquet").succeeds();
    run("upsert @base.parquet @changes.csv --on id -o @out").succeeds();
    assertThat(list("out"))
        .anyMatch(name -> name.endsWith(".parquet"))
        .noneMatch(name -> name.endsWith(".avro"));
  }

  @Test
  void aNewRowNeedsAValueForEachRequiredColumn() throws IOException {
    write(
        "s.avsc",
        "{'type':'record','name':'R','fields':[{'name':'id','type':'int'},{'name':'zone','type':'string'},{'name':'n','type':'int','default':7}]}"
            .replace('\'', '"'));
    write("base.csv", "id,zone,n", "1,north,1");
    run("upsert @base.csv @changes.csv --left-schema @s.avsc --on id --ignore name")
        .fails(1, "\"2\"", "\"zone\"");
    run("upsert @base.csv @changes.csv --left-schema @s.avsc --on id --right-add zone=lower(name)")
        .prints("id,zone,n", "1,north,1", "2,bob,7");
  }

  @Test
  void cellsThatNoChangeTouchesKeepTheirSpelling() throws IOException {
    write(
        "base.csv",
        "\"id\",\"name\",\"n\",\"zip\"",
        "1,\"\",1.50,\"007\"",
        "2,\"Bo\",1e3,\"12\"",
        "3,,\\N,\"a\nb\"");
    write("changes.csv", "id,name,tag", "2,Bob,t", "4,Di,");
    upsert("base.csv --add-columns tag --left-null \\N --left-types n=double --strategy broadcast")
        .succeeds();
    assertFile(
        "base.csv",
        "\"id\",\"name\",\"n\",\"zip\",\"tag\"",
        "1,\"\",1.50,\"007\",\\N",
        "2,\"Bob\",1e3,\"12\",\"t\"",
        "3,,\\N,\"a",
        "b\",\\N",
        "4,\"Di\",\\N,\\N,\\N");
  }

  @Test
  void jsonThatNoChangeTouchesKeepsItsSpelling() throws IOException {
    String untouched = "{'p': 1, 'id': 1, 'o': {'k': NaN}}\r\n";
    write(
        "base.jsonl",
        (untouched + "{'id': 2 , 'name': 'B\\u00f6', 'p': 2.5e0, 'o': {}}\r\n{'id': 3}\r\n")
            .replace('\'', '"')
            .getBytes(UTF_8));
    write("changes.csv", "id,name", "2,Bob", "3,Cy");
    upsert("base.jsonl --text-output @copy.csv").succeeds();
    assertThat(read("base.jsonl").replace('"', '\'').split("(?<=\n)"))
        .containsExactlyInAnyOrder(
            untouched,
            "{'id': 2 , 'name': 'Bob', 'p': 2.5e0, 'o': {}}\r\n",
            "{'id': 3,'name':'Cy'}\r\n");
    assertThat(read("copy.csv")).startsWith("p,id,o,name\n").contains("\n,3,,Cy\n");
  }

  @Test
  void avroKeepsItsMetadataAndItsSchemaAsWritten() throws IOException {
    String json =
        "{'type':'record','name':'R','fields':[{'name':'id','type':'int'},{'name':'name','type':'string'},{'name':'a-b','type':'int'}]}"
            .replace('\'', '"');
    Schema schema = new Schema.Parser(NameValidator.NO_VALIDATION).parse(json);
    byte[] owner = {(byte) 0xFF, 0, 7};
    try (DataFileWriter<GenericRecord> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer.setMeta("owner", owner).create(schema, path("base.avro").toFile());
      writer.append(
          new GenericRecordBuilder(schema).set("id", 2).set("name", "Bo").set("a-b", 5).build());
    }
    upsert("base.avro").succeeds();
    try (DataFileReader<GenericRecord> reader =
        new DataFileReader<>(path("base.avro").toFile(), new GenericDatumReader<>())) {
      assertThat(reader.getMeta("owner")).isEqualTo(owner);
      assertThat(reader.getMetaString("avro.schema")).isEqualTo(json);
      assertThat(reader.next()).hasToString("{\"id\": 2, \"name\": \"Bob\", \"a-b\": 5}");
    }
    write("changes.csv", "id,tag", "2,x");
    upsert("base.avro --add-columns tag").fails(2, "--in-place cannot change the columns");
  }
}
