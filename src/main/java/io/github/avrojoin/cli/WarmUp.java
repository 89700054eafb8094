package io.github.avrojoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Makes a small run of each usual kind, so that the launcher can list the classes that are worth
 * archiving.
 */
public final class WarmUp {
  /** In these, {@code @} stands for the folder. */
  private static final List<String> CALLS =
      List.of(
          "--version",
          "--help",
          "join --help",
          "join @sales.csv --no-such-option",
          "join @sales.csv @items.csv --on item -o @joined.csv",
          "join @sales.csv @items.csv --on qty=name",
          "join @sales.csv @items.csv --on item --type left --select sale,name --where qty>1",
          "convert @sales.csv -o @sales.parquet",
          "convert @items.csv --codec zstandard -o @items.parquet",
          "convert @sales.parquet -o @sales.avro",
          "convert @items.parquet -o @items.jsonl",
          "join @sales.parquet @items.parquet --on item --type left -o @joined.parquet",
          "join @sales.avro @items.jsonl --on item --strategy repartition --expect many-to-one"
              + " --report @report.json -o @parts",
          "convert @sales.parquet --filter qty>1 --group-by item --agg n=count(*) --agg"
              + " total=sum(qty*(1-price)) --sort-by total -o @totals.csv",
          "diff @sales.parquet @sales.avro --on sale --rows -o @differences.parquet",
          "upsert @sales.parquet @sales.avro --on sale -o @joined.parquet --overwrite",
          "convert @sales.parquet --partition-by item --format delta -o @delta",
          "upsert @delta @sales.parquet --on sale --right-add qty=qty+1 --in-place",
          "convert @sales.parquet --partition-by item --format iceberg -o @iceberg",
          "upsert @iceberg @sales.parquet --on sale --right-add qty=qty+1 --in-place",
          "run @job.yaml");

  private WarmUp() {}

  /** Takes an empty folder to work in. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Files.writeString(
        folder.resolve("sales.csv"),
        """
        sale,item,qty,price,day
        1,a,2,0.25,2024-01-31
        2,,1,1.50,2024-02-01
        3,c,7,3.00,2024-02-02
        4,a,1,0.25,2024-02-02
        5,b ,1,2.00,2024-02-03
        """);
    Files.writeString(folder.resolve("items.csv"), "item,name\na,\"Tea, grün\"\nb,Rice\n");
    Files.writeString(
        folder.resolve("job.yaml"),
        """
        tables:
          sales: {path: sales.parquet, filter: "day > date '2024-01-01'"}
          items: items.parquet
        from: sales
        joins:
          - {table: items, on: item}
        add: total=qty * price
        group-by: name
        agg: total=sum(total)
        sort-by: total desc
        limit: 10
        """);
    OutputStream nowhere = OutputStream.nullOutputStream();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(), nowhere, new PrintStream(nowhere, true, UTF_8), true);
    for (String call : CALLS) {
      Main.run(
          Stream.of(call.split(" ", -1)).map(word -> word.replace("@", folder + "/")).toList(),
          terminal,
          NoMetrics::install);
    }
    loadOwnClasses();
    Main.main(new String[] {"inspect", folder + "/sales.csv"});
  }

  /** Larger tables take ways that these small ones do not. */
  private static void loadOwnClasses() throws IOException {
    try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
      for (String name :
          jar.stream()
              .map(ZipEntry::getName)
              .filter(entry -> entry.matches("io/github/avrojoin/.*\\.class"))
              .toList()) {
        Class.forName(
            WarmUp.class.getModule(), name.substring(0, name.lastIndexOf('.')).replace('/', '.'));
      }
    }
  }
}
