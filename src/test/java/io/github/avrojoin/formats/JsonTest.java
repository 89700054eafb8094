package io.github.avrojoin.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest extends Sandbox {
  @Test
  void columnsAndTypesComeFromAllRows() throws IOException {
    write(
        "t.jsonl",
        "\uFEFF{\"id\":9007199254740993,\"p\":1,\"v\":1}\r",
        "",
        "{\"p\":0.25,\"id\":2,\"v\":{\"a\":[1.10]},\"o\":{\"k\":[true,null]}}");

    assertThat(run("convert @t.jsonl --format jsonl").output().replace('"', '\'').lines())
        .containsExactly(
            "{'id':9007199254740993,'p':1.00,'v':'1','o':null}",
            "{'id':2,'p':0.25,'v':'{\\'a\\':[1.10]}','o':{'k':[true,null]}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[{'a':'}'},\n {'a':'\\''}]", "{\n 'a':'}'\n}\n{\n 'a':'\\''\n}"})
  void arraysAndIndentedObjectsAreTablesToo(String json) throws IOException {
    write("t", json.replace('\'', '"'));

    run("convert @t").prints("a", "}", "\"\"\"\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[{'a':1},", "[{'a':1},2]", "[{'a':1}{'a':2}]", "{'a':1}{'a':2}", "{'a':1,'a':2}"})
  void whatIsNotRowsFails(String json) throws IOException {
    write("t.json", json.replace('\'', '"'), "{\"a\":1}");

    run("convert @t.json").fails(1, "t.json", "line ");
  }

  @Test
  void aBrokenLineIsRejectedAndAddsNoColumn() throws IOException {
    write("t.jsonl", "{\"a\":1}", "{\"junk\":1,\"a\":\"cut", "{\"a\":3}");

    run("convert @t.jsonl").fails(1, "t.jsonl, line 2", "--rejects");
    run("convert @t.jsonl --rejects @bad.csv").prints("a", "1", "3");
    assertThat(read("bad.csv")).contains("junk");
  }

  @Test
  void objectsWithManyKeysAreMaps() throws IOException {
    write(
        "t.jsonl",
        IntStream.range(0, 201).mapToObj(i -> "{\"m\":{\"k" + i + "\":1}}").toArray(String[]::new));

    run("convert @t.jsonl -o @t.avro").succeeds();

    assertThat(AvroFiles.texts(path("t.avro")))
        .isEqualTo(IntStream.range(0, 201).mapToObj(i -> "{'m': {'k" + i + "': 1}}").toList());
  }

  @Test
  void typesApplyAndOptionsOfTextDoNot() throws IOException {
    write("t.jsonl", "{\"day\":\"03/04/2024\"}");

    run("convert @t.jsonl --types day=date --date-format dd/MM/yyyy").prints("day", "2024-04-03");
    run("convert @t.jsonl --types day=long").fails(1, "\"day\"", "03/04/2024");
    run("convert @t.jsonl --skip 1").fails(2, "--skip", "JSON");
  }

  @Test
  void textThatStartsWithBracesStaysText() throws IOException {
    write("t", "{},1", "{a},2");

    run("convert @t --columns tags,n").prints("tags,n", "{},1", "{a},2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'n':2,'r':{'data':[{'id':1},{'id':2}]},'z':[]}",
        "\uFEFF{'n': 2,\n 'r': {'data': [\n{'id':1},\n{'id':2}\n]}, 'z':[]}"
      })
  void anObjectAroundRowsHasTwoReadings(String json) throws IOException {
    write("t.json", json.replace('\'', '"'));
    run("convert @t.json").fails(2, "--rows-at r.data", "--rows-at .");
    run("convert @t.json --rows-at r.data").prints("id", "1", "2");
    run("convert @t.json --rows-at . --select n").prints("n", "2");
    run("convert @t.json --rows-at data").fails(2, "t.json", "r.data");
  }

  @Test
  void eachPageGivesItsRowsAndOneLineIsOneRow() throws IOException {
    write(
        "pages", "{\"data\":[{\"id\":1}],\"x\":\"[\"}", "{\"data\":[]}", "{\"data\":[{\"id\":2}]}");
    run("convert @pages --rows-at data").prints("id", "1", "2");
    write("one.jsonl", "{\"id\":7,\"items\":[{\"n\":1}]}");
    run("convert @one.jsonl --select id").prints("id", "7");
    write("cut.json", "{\"data\":[{\"id\":1}],\"next\":");
    run("convert @cut.json --rows-at data").fails(1, "cut.json", "not valid JSON");
    write("t.csv", "id", "1");
    run("convert @t.csv --rows-at data").fails(2, "--rows-at is for JSON");
  }

  @Test
  void aFileOfOnlyBadRowsIsNotCalledEmpty() throws IOException {
    write("t.json", "{\"a\":1,}");
    run("convert @t.json").fails(1, "t.json, line 1", "not valid JSON");
    run("convert @t.json --rejects @bad.csv").fails(1, "no row that can be read");
    write("deep.json", "{\"a\":".repeat(250) + "1" + "}".repeat(250));
    run("convert @deep.json").fails(1, "past a limit", "249");
  }

  @Test
  void aNumberOfOver38DigitsKeepsThemAll() throws IOException {
    String big = "1234567890".repeat(4) + "1";
    write("t.jsonl", "{\"n\":" + big + ",\"x\":1e-300}", "{\"n\":2,\"x\":NaN}");
    run("convert @t.jsonl").prints("n,x", big + ",1.0E-300", "2,NaN");
  }
}
