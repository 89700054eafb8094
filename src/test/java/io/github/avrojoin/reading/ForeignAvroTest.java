package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.junit.jupiter.api.Test;

/** Files that other writers make, and output that stricter readers take. */
class ForeignAvroTest extends Sandbox {
  @Test
  void enumSymbolsKeepTheirSpelling() throws IOException {
    Schema schema = AvroFiles.schema("k:{'type':'enum','name':'E','symbols':['aQb','a_b']}");
    Schema type = schema.getField("k").schema();
    AvroFiles.write(
        path("in.avro"), AvroFiles.row(schema, new GenericData.EnumSymbol(type, "aQb")));
    write(
        "in.avro",
        Files.readString(path("in.avro"), ISO_8859_1).replace("aQb", "a-b").getBytes(ISO_8859_1));
    write("r.csv", "k,v", "a-b,1", "a_b,2");
    run("join @in.avro @r.csv --on k -o @out.avro").succeeds();
    assertThat(AvroFiles.texts(path("out.avro"))).containsExactly("{'k': 'a_x2d_b', 'v': '1'}");
    run("convert @out.avro").prints("k,v", "a-b,1");
  }

  @Test
  void bytesThatAreNoTextAreNotReadAsAString() throws IOException {
    AvroFiles.write(
        path("in.avro"),
        AvroFiles.row(AvroFiles.schema("k:'bytes'"), ByteBuffer.wrap(new byte[] {-23})));
    write("text.avsc", AvroFiles.schema("k:'string'").toString());
    run("convert @in.avro --schema @text.avsc").fails(1, "in.avro", "not UTF-8");
  }

  @Test
  void wholeNumbersBesideFloatsLoseNoDigitInSilence() throws IOException {
    AvroFiles.write(path("t/a.avro"), AvroFiles.row(AvroFiles.schema("k:'int'"), 16_777_217));
    AvroFiles.write(path("t/b.avro"), AvroFiles.row(AvroFiles.schema("k:'float'"), 0.5f));
    run("convert @t --strict").prints("k", "1.6777217E7", "0.5");
    AvroFiles.write(path("t/c.avro"), AvroFiles.row(AvroFiles.schema("k:'long'"), (1L << 53) + 1));
    run("convert @t -o @out.csv").fails(1, "9007199254740993", "--types");
  }

  @Test
  void aMergedDefaultFitsTheFirstBranch() throws IOException {
    AvroFiles.write(path("t/a.avro"), AvroFiles.row(AvroFiles.schema("s:'string'"), "x"));
    Schema optional = AvroFiles.schema("s:['null','string'],'default':null");
    AvroFiles.write(path("t/b.avro"), AvroFiles.row(optional));
    run("convert @t -o @out.avro").succeeds();
    assertThat(AvroFiles.schemaOf(path("out.avro"))).isEqualTo(optional);
    assertThat(AvroFiles.texts(path("out.avro"))).containsExactly("{'s': 'x'}", "{'s': null}");
  }

  @Test
  void aTypeWithNoNamespaceGetsOneIfItIsUsedTwice() throws IOException {
    Schema schema = AvroFiles.schema("id:'int'", "a:{'type':'fixed','name':'F','size':0}", "b:'F'");
    GenericData.Fixed value = new GenericData.Fixed(schema.getField("a").schema());
    AvroFiles.write(path("in.avro"), AvroFiles.row(schema, 1, value, value));
    run("join @in.avro @in.avro --on id --type semi -o @twice.avro").succeeds();
    run("join @in.avro @in.avro --on id --select a -o @once.avro").succeeds();
    assertThat(AvroFiles.schemaOf(path("twice.avro")).getField("b").schema().getFullName())
        .isEqualTo("avrojoin.F");
    assertThat(AvroFiles.schemaOf(path("once.avro")).getField("a").schema().getFullName())
        .isEqualTo("F");
  }

  @Test
  void textKeepsTheRecordOfItsSchema() throws IOException {
    Schema schema =
        AvroFiles.type(
            "{'type':'record','name':'shop.T','doc':'A"
                + " line.','owner':'x','fields':[{'name':'a','type':'long'}]}");
    write("T.avsc", schema.toString());
    write("in.csv", "a", "1");
    run("convert @in.csv --schema @T.avsc -o @out.avro").succeeds();
    assertThat(AvroFiles.schemaOf(path("out.avro"))).hasToString(schema.toString());
  }
}
