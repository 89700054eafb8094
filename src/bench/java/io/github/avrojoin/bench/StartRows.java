package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.LineChecks;
import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Query;
import java.util.List;
import java.util.Map;

/** The rows in which starting is all the work. */
final class StartRows {
  private StartRows() {}

  static void add(Group group, DataSets data) {
    Measurement empty =
        new Measurement(
            Engine.JAVA,
            "start",
            "",
            List.of(),
            Command.of(
                Peers.JAVA,
                "-cp",
                Layout.TARGET.resolve("build/classes"),
                Peers.mainClass("Empty")),
            LineChecks.prints(""),
            true);
    Query few =
        new Query(
            "start-join",
            Map.of(
                "pets",
                    data.generated(
                        "pets",
                        "csv",
                        "SELECT 'pet ' || i AS pet, i % 3 AS kept_by FROM range(5) AS rows(i)"),
                "keepers",
                    data.generated(
                        "keepers",
                        "csv",
                        "SELECT i AS keeper, 'name ' || i AS name FROM range(3) AS rows(i)")),
            "SELECT * FROM pets JOIN keepers ON kept_by = keeper");
    group.add(
        "start-join",
        "A join of five CSV rows",
        Ratio.TIME,
        new FileWork(few, "csv")
            .product(
                "join",
                few.table("pets").resolve("part-0.csv"),
                few.table("keepers").resolve("part-0.csv"),
                "--on",
                "kept_by=keeper"),
        empty);
    group.add(
        "start-version",
        "`--version`",
        Ratio.TIME,
        Product.measurement(
            "start",
            "--version",
            List.of(),
            Product.launcher(Peers.HEAP).with("--version"),
            LineChecks.prints("avrojoin \\S+\n")),
        empty);
  }
}
