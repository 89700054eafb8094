package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecondReadingsTest extends Sandbox {

  /**
   * A file, the exit status and the line of its refusal, and each option that this names with the
   * table that it gives.
   */
  static Stream<Arguments> doubtful() {
    return Stream.of(
        doubt(
            "in.csv",
            "7K,412\n7K,413\n",
            2,
            1,
            "--header",
            "7K,412\n7K,413\n",
            "--no-header",
            "c1,c2\n7K,412\n7K,413\n"),
        doubt(
            "in.csv",
            "Ada,Oslo\nBo,Oslo\n",
            2,
            1,
            "--header",
            "Ada,Oslo\nBo,Oslo\n",
            "--no-header",
            "c1,c2\nAda,Oslo\nBo,Oslo\n"),
        doubt("in.csv", "1,Ada\n", 2, 1, "--header", "1,Ada\n", "--no-header", "c1,c2\n1,Ada\n"),
        doubt(
            "in.csv",
            "A12,5\n13,6\n",
            2,
            1,
            "--header",
            "A12,5\n13,6\n",
            "--no-header",
            "c1,c2\nA12,5\n13,6\n"),
        doubt(
            "in.csv",
            "1,a\nx,b\n3,c\n",
            2,
            1,
            "--header",
            "1,a\nx,b\n3,c\n",
            "--no-header",
            "c1,c2\n1,a\nx,b\n3,c\n"),
        doubt(
            "in.csv",
            "a,$5.00\nb,$17\n",
            2,
            1,
            "--header",
            "a,$5.00\nb,$17\n",
            "--no-header",
            "c1,c2\na,$5.00\nb,$17\n"),
        doubt(
            "part-r-00000",
            "a\tx\nb\ty\n",
            2,
            1,
            "--header",
            "a,x\nb,y\n",
            "--no-header",
            "c1,c2\na,x\nb,y\n"),
        doubt(
            "in.csv",
            "unit,T1\nsite,n\n\nid,level\n1,0.5\n",
            2,
            4,
            "--skip 0",
            "unit,T1\nsite,n\nid,level\n1,0.5\n",
            "--skip 3",
            "id,level\n1,0.5\n"),
        doubt(
            "in.csv",
            "# by logger,v2\nid,a\n1,x\n",
            2,
            1,
            "--header",
            "# by logger,v2\nid,a\n1,x\n",
            "--comment #",
            "id,a\n1,x\n"),
        doubt(
            "in.csv",
            "part,mass\npart no.,kg\nbolt,5\n",
            2,
            2,
            "--header",
            "part,mass\npart no.,kg\nbolt,5\n",
            "--skip 2 --columns part,mass",
            "part,mass\nbolt,5\n"),
        doubt(
            "in.csv",
            "part,n\n,-\nbolt,5\n",
            2,
            2,
            "--header",
            "part,n\n,-\nbolt,5\n",
            "--skip 2 --columns part,n",
            "part,n\nbolt,5\n"),
        doubt(
            "in.csv",
            "t,v\nticks,knots\n1,5\n",
            2,
            2,
            "--header",
            "t,v\nticks,knots\n1,5\n",
            "--skip 2 --columns t,v",
            "t,v\n1,5\n"),
        doubt(
            "in.csv",
            "tags\nred\na;b\nc;d\ne;f\n",
            2,
            3,
            "--delimiter ;",
            "a,b\nc,d\ne,f\n",
            "--delimiter ,",
            "tags\nred\na;b\nc;d\ne;f\n"),
        doubt(
            "in.txt",
            "Product name\nRed chair\n",
            2,
            1,
            "--delimiter ' '",
            "Product,name\nRed,chair\n",
            "--delimiter ,",
            "Product name\nRed chair\n"),
        doubt(
            "in.csv",
            "id   name\n1    Ada\n",
            2,
            1,
            "--delimiter whitespace",
            "id,name\n1,Ada\n",
            "--delimiter ,",
            "id   name\n1    Ada\n"),
        doubt(
            "in.csv",
            "id,a\n1,x\n#2,y\n3,z\n",
            1,
            3,
            "--comment ''",
            "id,a\n1,x\n#2,y\n3,z\n",
            "--comment #",
            "id,a\n1,x\n3,z\n"),
        doubt(
            "in.csv",
            "id,a\n1,x\nID,A\n2,y\n",
            1,
            3,
            "--repeated-headers keep",
            "id,a\n1,x\nID,A\n2,y\n",
            "--repeated-headers skip",
            "id,a\n1,x\n2,y\n"),
        doubt(
            "in.tsv",
            "id\ta\n1\t\"x\n2\t5\"\n",
            1,
            2,
            "--quote \"",
            "id,a\n1,\"x\n2\t5\"\n",
            "--quote none",
            "id,a\n1,\"\"\"x\"\n2,\"5\"\"\"\n"),
        doubt(
            "in.csv",
            "item,n\npen,1\nTotal,1\n\n",
            1,
            3,
            "--skip-footer 0",
            "item,n\npen,1\nTotal,1\n",
            "--skip-footer 1",
            "item,n\npen,1\n"),
        doubt(
            "in.csv",
            "item,n\npen,1\nTotal,1\nSource: us,\n",
            1,
            3,
            "--skip-footer 0",
            "item,n\npen,1\nTotal,1\nSource: us,\n",
            "--skip-footer 2",
            "item,n\npen,1\n"));
  }

  private static Arguments doubt(
      String name,
      String text,
      int status,
      int line,
      String one,
      String oneTable,
      String other,
      String otherTable) {
    return arguments(name, text, status, line, Map.of(one, oneTable, other, otherTable));
  }

  @ParameterizedTest
  @MethodSource("doubtful")
  void aSecondReadingStopsTheRunUntilAnOptionSettlesIt(
      String name, String text, int status, int line, Map<String, String> readings)
      throws IOException {
    write(name, text.getBytes(UTF_8));
    String convert = "convert @" + name + " --all-strings ";
    Run doubted = run(convert + "-o @out.csv --rejects @bad.csv");
    assertThat(list("")).containsExactly(name);
    readings.forEach(
        (option, table) -> {
          doubted.fails(status, name + ", line " + line, option.split(" ", 2)[0]);
          assertThat(run(convert + option).output()).isEqualTo(table);
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Total,,12",
        "Total,All,12",
        "TOTAL:,,9",
        "Grand Total,x,9",
        "Total sales,,12",
        "Summe,,\"$12.00\"",
        ",Total,12",
        ",,12",
        "(3 rows),,"
      })
  void aLastRowOfTotalsIsKnownInManyForms(String footer) throws IOException {
    write("in.csv", "item,shop,n", "pen,a,3", "ink,b,4", "cap,c,5", footer, ",,");
    run("convert @in.csv -o @out.csv").fails(1, "line 5", "--skip-footer with 1");
  }

  @Test
  void totalsAreFoundAtTheEndOfALongFileAndOfABuffer() throws IOException {
    // The totals end four bytes short of 64 KiB, and blank rows go on beyond that.
    write("in.csv", "item,count\n" + "pen,1\n".repeat(10_918) + "Total,10918", ",\n".repeat(50));
    for (String splits : List.of("", "-D mapreduce.input.fileinputformat.split.maxsize=30000")) {
      run("convert @in.csv --all-strings -o @out.csv " + splits)
          .fails(1, "line 10920", "--skip-footer");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "country,2019,2020\nFiji,1.5,1.7\nMali,2.25,2.5\n",
        "country,2019,2020\nFiji,15,17\nMali,2010,25\n",
        "country,2020\nFiji,1.5\nMali,2.25\n",
        "id,10,20\n1,5,7\n",
        "name,city\nAda,Oslo\n\nBo,Lima\n",
        "#,name\n1,Ada\n2,Bo\n",
        "colour,name\n#ff0000,red\n#00ff00,green\n",
        "n,why\n1,a\n#N/A,b\n3,c\n",
        "metric,n\nsales,5\n# of orders,7\n",
        "id,address\n1,\"1 Main St\nOslo, Norway\"\n",
        "maker,country\nShell,UK\nTotal,France\n",
        "site,2024-01-01\nOslo,5\nLima,7\n",
        "maker,n\nBP,1\nTotal,2\nShell,3\n",
        "product,price\nAriel,5\nPersil,7\nTotal,6\n",
        "firm,land,staff\nBP,UK,5\nEni,Italy,7\nTotal,France,900\n",
        "firm,staff\nAcme,5\nBolt,7\nTotal Energies,900\n",
        "name,age\nAda,unknown\nBo,5\n",
        "name,age\nAda,-\nBo,5\n",
        "k,v\na,1\nb,2\n,3\n",
        "q1,q2\na1,b1\na2,b2\n"
      })
  void anOrdinaryFileIsReadWithNoWord(String text) throws IOException {
    write("in.csv", text.getBytes(UTF_8));
    assertThat(run("convert @in.csv --all-strings --strict --quiet"))
        .isEqualTo(new Run(0, text.replace("\n\n", "\n"), ""));
  }

  @Test
  void aHeaderWithOtherNamesThanThoseGivenStopsTheRun() throws IOException {
    write("in.csv", "id,name", "1,Ada");
    String convert = "convert @in.csv --columns a,b";
    run(convert).fails(2, "line 1", "--header", "--no-header");
    run(convert + " --header").prints("a,b", "1,Ada");
    run(convert + " --no-header").prints("a,b", "id,name", "1,Ada");
  }

  @Test
  void theHeaderInAnotherOrderStopsTheRunAtItsLineInAnySplit() throws IOException {
    write("in.csv", "id,a", "1,\"x\ny\"\n".repeat(500) + "\"a\",\"id\"", "z,2\n".repeat(500));
    run("convert @in.csv --types id=long -o @out.csv --rejects @bad.csv -D"
            + " mapreduce.input.fileinputformat.split.maxsize=2000")
        .fails(1, "in.csv, line 1002", "another order", "--repeated-headers");
    write("in.csv", "id,a", "1,x", "a,id");
    run("convert @in.csv --repeated-headers keep").prints("id,a", "1,x", "a,id");
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "repartition"})
  void copiesOfTheHeaderArePassedOverAndCounted(String strategy) throws IOException {
    write("l.csv", "id,a", "1,x", "id,a", "2,y", "\"id\",\"a\"", "3,z");
    write("r.csv", "id,b,", "1,p,", "id,b,", "3,q,");
    String join =
        "join @l.csv @r.csv --on id --strict -D mapreduce.input.fileinputformat.split.maxsize=12"
            + " --strategy "
            + strategy;
    assertThat(run(join).prints("id,a,b", "1,x,p", "3,z,q").err())
        .contains("l.csv: passed over 2 repeated headers", "r.csv: passed over 1 repeated header.");
    run(join + " --repeated-headers keep").prints("id,a,b", "1,x,p", "3,z,q", "id,a,b", "id,a,b");
  }

  @Test
  void namesThatDifferInCaseAreWarnedOfInAvroAlone() throws IOException {
    write("in.csv", "name,Name", "a,b");
    run("convert @in.csv -o @out.avro").warns("\"name\" and \"Name\"", "case");
    run("convert @in.csv --strict").prints("name,Name", "a,b");
  }
}
