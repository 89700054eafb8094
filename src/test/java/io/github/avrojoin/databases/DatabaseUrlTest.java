package io.github.avrojoin.databases;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.spec.Table;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest extends Sandbox {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgresql://ann:hunter2@db/shop                        | postgresql://ann@db/shop
          postgres://ann:hunter2@/?#:x@db:5432/shop?sslmode=require | postgres://ann@db:5432/shop
          postgresql+psycopg2://ann:hunter2@[::1]:5432/shop       | postgresql+psycopg2://ann@[::1]:5432/shop
          postgresql://db:5432/shop?user=ann@corp&password=hunter2 | postgresql://db:5432/shop
          postgresql://db?password=hunter2@x                      | postgresql://db
          mysql://ann@corp:hunter2@db/shop                        | mysql://ann@corp@db/shop
          mysql://ann:12/hunter2@db/shop                          | mysql://ann@db/shop
          postgresql://ann:hunter2                                | postgresql://…
          jdbc:mariadb:replication://a,b:3307/shop?password=hunter2 | jdbc:mariadb:replication://a,b:3307/shop
          jdbc:sqlserver://db;user=ann;password=hunter2           | jdbc:sqlserver://db
          jdbc:db2://db/shop:user=ann;password=hunter2;           | jdbc:db2:…
          jdbc:teradata://db/USER=ann,PASSWORD=hunter2            | jdbc:teradata:…
          jdbc:oracle:thin:ann/hunter2;x@db:1521:shop             | jdbc:oracle:…
          jdbc:h2:/data/shop;PASSWORD=hunter2                     | jdbc:h2:/data/shop
          """)
  void isShownWithoutItsPassword(String typed, String shown) {
    assertThat(Table.at(typed).paths()).containsExactly(shown);
    assertThat(Table.at(typed).toString()).doesNotContain("hunter2");
    assertThat(Table.at(typed).url().orElseThrow().typed()).isEqualTo(typed);
  }

  @Test
  void aWrongCallShowsNoPassword() throws IOException {
    write("a.csv", "id", "1");
    String url = "jdbc:none://ann:hunter2@db/shop";
    write(
        "job.yaml",
        "tables:",
        "  a: a.csv",
        "  b: {path: [a.csv, '" + url + "']}",
        "from: a",
        "joins: [{table: b, on: id}]");
    write("broken.yaml", "tables: a: " + url);
    assertThat(run("run @broken.yaml --verbose").err())
        .contains("not YAML")
        .doesNotContain("hunter2");
    Map.of(
            "convert URL",
            "no driver",
            "join @a.csv @a.csv URL",
            "one argument too many",
            "run @job.yaml --param URL?ssl=true",
            "NAME=VALUE",
            "URL",
            "no command",
            "convert @a.csv -o URL",
            "only reads",
            "upsert URL @a.csv --on id --in-place",
            "only reads",
            "run @job.yaml",
            "only path")
        .forEach(
            (call, words) -> {
              run(call.replace("URL", url)).fails(2, words, "jdbc:none://ann@db/shop");
              assertThat(run(call.replace("URL", url) + " --verbose").err())
                  .doesNotContain("hunter2");
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql:/ann:hunter2@db/shop",
        "postgresql:/ann:hunter2",
        "postgresql//ann:hunter2@db/shop",
        "host=db user=ann password=hunter2",
        "password=hunter2 host=db"
      })
  void aMistypedUrlIsRefusedWithoutItsPassword(String typed) {
    run(List.of("convert", typed)).fails(2, "its URL is not like");
    assertThat(run(List.of("convert", typed, "--verbose")).err()).doesNotContain("hunter2");
  }
}
