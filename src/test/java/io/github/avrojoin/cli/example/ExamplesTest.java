package io.github.avrojoin.cli.example;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExamplesTest extends Sandbox {
  @Test
  void ordersComeInKeyOrderWithTheirProducts() {
    assertThat(run("example orders").output().lines())
        .containsExactly(
            "订单Id=2,商品ID=1,名称=小米,数量=2",
            "订单Id=12,商品ID=2,名称=华为,数量=9",
            "订单Id=1,商品ID=3,名称=一加,数量=4",
            "订单Id=1,商品ID=3,名称=一加,数量=4",
            "订单Id=21,商品ID=4,名称=荣耀,数量=4");
  }

  @Test
  void studentsComeInKeyOrderWithTheirGrades() {
    assertThat(run("example students").output().lines())
        .containsExactly(
            "s002\ts002,Tom,boy,11 # c002,s002,96", "s003\ts003,Alice,girl,12 # c001,s003,84");
  }

  @Test
  void anOrderForAnUnknownProductIsKept() throws IOException {
    write("in/order.txt", "1 5 10 1", "2 6 9 2");
    write("in/product.txt", "1 9 360", "2 8 unsold");

    run("example orders @in -o @out").succeeds();

    assertThat(read("out/text/part-r-00000").lines())
        .containsExactly("订单Id=6,商品ID=9,名称=360,数量=2", "订单Id=5,商品ID=10,名称=null,数量=1");
    assertThat(AvroFiles.texts(path("out/input/product")))
        .containsExactly("{'id': 9, 'name': '360'}", "{'id': 8, 'name': 'unsold'}");
  }

  @Test
  void aMissingStudentOrGradeIsEmpty() throws IOException {
    write("in/student.txt", "s1,Ann,girl,9");
    write("in/student_grade.txt", "c1,s2,70", "c2,s2,80");

    assertThat(run("example students @in").output().lines())
        .containsExactly("s1\ts1,Ann,girl,9 # ", "s2\t # c1,s2,70", "s2\t # c2,s2,80");
  }

  @ParameterizedTest
  @CsvSource({"orders,Order,Product", "students,Student,Grade"})
  void theShuffledValuesAreTheUnionInTheSchemasFolder(String example, String left, String right)
      throws IOException {
    Schema.Parser parser = new Schema.Parser();
    parser.parse(new File("schemas/" + left + ".avsc"));
    parser.parse(new File("schemas/" + right + ".avsc"));
    Schema union = parser.parse(new File("schemas/" + left + "Or" + right + ".avsc"));
    ShuffleSpy.VALUES.clear();

    run("example "
            + example
            + " -o @out -D mapreduce.job.map.output.collector.class="
            + ShuffleSpy.class.getName())
        .succeeds();

    List<Object> shuffled = new ArrayList<>();
    for (byte[] value : ShuffleSpy.VALUES) {
      BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(value, null);
      shuffled.add(new GenericDatumReader<GenericRecord>(union).read(null, decoder).get("row"));
      assertThat(decoder.isEnd()).isTrue();
    }
    assertThat(shuffled)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(AvroFiles.read(path("out/input")));
  }

  @Test
  void theReportNamesNoHiddenFolder() throws IOException {
    run("example orders -o @out").succeeds();
    JsonNode request = json("out/avro/_report.json").path("request");
    assertThat(request.findValues("paths")).hasToString("[[\"input/order\"], [\"input/product\"]]");
    assertThat(request.path("output").asText()).isEqualTo("avro");
  }
}
