package io.github.avrojoin.joining;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import org.apache.avro.Schema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnsTest extends Sandbox {
  private static final String JOIN = "join @l.csv @r.csv --on id ";

  @BeforeEach
  void writeTables() throws IOException {
    write("l.csv", "id,Unit Price,note", "007,1.50,a");
    write("r.csv", "note,id", "b,007");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--quiet                             | id,Unit Price,note,note_right | 007,1.50,a,b",
        "--suffix _2                         | id,Unit Price,note,note_2     | 007,1.50,a,b",
        "--drop id,note                      | Unit Price,note_right         | 1.50,b",
        "--select note_right,cost=unit_price | note_right,cost               | b,1.50"
      })
  void areNamedAndChosenAsAsked(String options, String header, String row) {
    run(JOIN + options).prints(header, row);
  }

  @Test
  void anEmptySideLeavesTheHeaderAndTheOuterRows() throws IOException {
    write("r.csv", "note,id");

    run(JOIN).prints("id,Unit Price,note,note_right");
    run(JOIN + "--type full --strategy repartition")
        .prints("id,Unit Price,note,note_right", "007,1.50,a,");
  }

  @Test
  void keepTheirMetadataAndBecomeNullableOnlyWhereMissing() throws IOException {
    Schema left =
        AvroFiles.schema(
            "id:'int'", "size:'int','doc':'In mm','default':3,'aliases':['width'],'unit':'mm'");
    AvroFiles.write(path("l.avro"), AvroFiles.row(left, 1, 2));
    AvroFiles.write(
        path("r.avro"),
        AvroFiles.row(
            AvroFiles.schema("id:'int'", "day:{'type':'int','logicalType':'date'}"), 1, 2));

    run("join @l.avro @r.avro --on id --type left -o @out.avro").succeeds();

    Schema out = AvroFiles.schemaOf(path("out.avro"));
    assertThat(out.getFullName()).isEqualTo("avrojoin.Joined");
    assertThat(out.getFields().subList(0, 2)).isEqualTo(left.getFields());
    assertThat(out.getField("size").doc()).isEqualTo("In mm");
    assertThat(out.getField("size").aliases()).containsExactly("width");
    assertThat(out.getField("day").schema())
        .isEqualTo(AvroFiles.type("['null',{'type':'int','logicalType':'date'}]"));
  }
}
