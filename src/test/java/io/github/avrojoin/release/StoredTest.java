package io.github.avrojoin.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What users stored with a release still opens. BucketsTest holds the same for buckets. */
class StoredTest extends Sandbox {
  /** Commit 9dbb24b wrote the file. */
  @Test
  void parquetComesBackWithItsAvroSchema() throws IOException, URISyntaxException {
    Path stored = Path.of(StoredTest.class.getResource("/released/sales.parquet").toURI());
    run("convert '%s' -o @sales.avro --text-output @sales.jsonl".formatted(stored)).succeeds();
    assertThat(read("sales.jsonl").replace('"', '\'').lines())
        .containsExactly(
            "{'id':1,'state':'OPEN','price':12.50,'day':'2024-02-29','at':'2024-03-04T17:45:00.500Z','tags':['a','b'],'counts':{'x':1},'Unit"
                + " Name':'box'}",
            "{'id':2,'state':'PAID','price':-0.01,'day':'1969-12-31','at':null,'tags':[],'counts':{},'Unit"
                + " Name':null}");
    assertThat(AvroFiles.schemaOf(path("sales.avro")).getField("state").schema())
        .isEqualTo(AvroFiles.type("{'type':'enum','name':'shop.State','symbols':['OPEN','PAID']}"));
  }

  /** The job and the report's fields are those of the manual at commit 6d04e66. */
  @Test
  void aJobFileRunsAndItsReportHasEveryField() throws IOException {
    write("order-details.csv", "orderID,productID,quantity", "1,7,2", "1,8,3", "2,7,4");
    write("orders/a.csv", "orderID,orderDate", "1,1997-05-01", "2,1996-05-01");
    write("products.txt", "7 Tea");
    write("Product.avsc", AvroFiles.schema("productID:'int'", "productName:'string'").toString());
    write(
        "sales.yaml",
        """
        tables:
          lines:    {path: order-details.csv}
          orders:   {path: orders/, where: ["orderDate >= ${since}"]}
          products: {path: products.txt, schema: Product.avsc, delimiter: " "}
        from: lines
        joins:
          - {table: orders, on: orderID}
          - {table: products, on: productID, type: left, expect: many-to-one}
        select: [orderID, productName, quantity]
        output: out/
        """);
    run("run @sales.yaml --param since=1997-01-01 --report @r.json").succeeds();
    run("convert @out").prints("orderID,productName,quantity", "1,Tea,2", "1,,3");
    for (JsonNode report : List.of(json("r.json"), json("out/_report.json"))) {
      assertThat(report.get("version").asInt()).isEqualTo(1);
      assertThat(report.fieldNames())
          .toIterable()
          .contains(
              "rows_written",
              "seconds",
              "rows_read",
              "rows_rejected",
              "rows_filtered",
              "broken_expectations",
              "stages");
      JsonNode step = report.at("/joins/1");
      assertThat(step.fieldNames())
          .toIterable()
          .contains("table", "type", "left", "right", "hints");
      assertThat(step.get("plan").fieldNames()).toIterable().contains("strategy", "reason");
      assertThat(step.get("shuffle").fieldNames()).toIterable().contains("bytes", "reducer_rows");
      assertThat(step.get("left").fieldNames())
          .toIterable()
          .contains(
              "name",
              "rows",
              "matched",
              "unmatched",
              "null_keys",
              "rejected",
              "filtered",
              "repeated_keys",
              "unmatched_keys");
    }
  }
}
