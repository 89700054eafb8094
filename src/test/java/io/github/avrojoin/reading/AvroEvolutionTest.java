package io.github.avrojoin.reading;

import static io.github.avrojoin.testing.AvroFiles.row;
import static io.github.avrojoin.testing.AvroFiles.schema;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroEvolutionTest extends Sandbox {
  @Test
  void filesMergeByNameAliasDefaultAndPromotion() throws IOException {
    AvroFiles.write(
        path("t/1.avro"), row(schema("id:'int'", "name:'string'", "gone:'float'"), 1, "Ada", 0.5f));
    AvroFiles.write(
        path("t/2"),
        row(
            schema("title:'string','aliases':['name']", "id:'long'", "size:'int','default':9"),
            "Bo",
            1L << 40,
            2));

    assertThat(run("convert @t").output().lines().skip(1))
        .containsExactlyInAnyOrder("1,Ada,0.5,9", "1099511627776,Bo,,2");
  }

  @Test
  void enumsAndNestedRecordsEvolveToo() throws IOException {
    Schema first =
        schema(
            "e:{'type':'enum','name':'E','symbols':['A','B']}",
            "r:{'type':'record','name':'R','fields':[{'name':'x','type':'int'}]}");
    Schema second =
        schema(
            "e:{'type':'enum','name':'E','symbols':['C','A']}",
            "r:{'type':'record','name':'R','fields':[{'name':'y','type':'int'},{'name':'x','type':'long'}]}");
    AvroFiles.write(
        path("t/1.avro"),
        row(
            first,
            new GenericData.EnumSymbol(first.getField("e").schema(), "B"),
            row(first.getField("r").schema(), 1)));
    AvroFiles.write(
        path("t/2.avro"),
        row(
            second,
            new GenericData.EnumSymbol(second.getField("e").schema(), "C"),
            row(second.getField("r").schema(), 2, 3L)));

    run("convert @t -o @out.avro").succeeds();

    assertThat(AvroFiles.texts(path("out.avro")))
        .containsExactlyInAnyOrder(
            "{'e': 'B', 'r': {'x': 1, 'y': null}}", "{'e': 'C', 'r': {'x': 3, 'y': 2}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'long' | 'string'",
        "{'type':'long','logicalType':'timestamp-millis'} |"
            + " {'type':'long','logicalType':'timestamp-micros'}",
        "{'type':'bytes','logicalType':'decimal','precision':9,'scale':2} |"
            + " {'type':'bytes','logicalType':'decimal','precision':9,'scale':3}"
      })
  void aConflictNamesBothFilesAndTheField(String first, String second) throws IOException {
    AvroFiles.write(path("t/1.avro"), schema("amount:" + first), List.of());
    AvroFiles.write(path("t/2.avro"), schema("amount:" + second), List.of());

    run("convert @t").fails(2, "1.avro", "2.avro", "amount");
  }

  @Test
  void aReaderSchemaPicksWidensAndAdds() throws IOException {
    AvroFiles.write(path("t.avro"), row(schema("name:'string'", "id:'int'"), "Ada", 1));
    write("s.avsc", schema("id:'double'", "city:'string','default':'Rome'").toString());

    run("convert @t.avro --schema @s.avsc").prints("id,city", "1.0,Rome");
  }
}
