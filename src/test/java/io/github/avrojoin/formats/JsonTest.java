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
}
