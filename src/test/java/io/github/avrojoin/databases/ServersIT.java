package io.github.avrojoin.databases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** PostgreSQL, MariaDB and MySQL themselves. */
@Tag("peers")
class ServersIT extends Sandbox {
  private static final List<Server> SERVERS = new ArrayList<>();
  private static final int ROWS = 100_000;
  private static final TimeZone ZONE = TimeZone.getDefault();

  @BeforeAll
  static void start() throws IOException {
    // Its clocks skip 2024-03-10 02:30, which no value may notice.
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    for (String kind : List.of("postgresql", "mariadb", "mysql")) {
      SERVERS.add(Server.start(kind));
      SERVERS
          .get(SERVERS.size() - 1)
          .sql(
              """
              create table digits(d int); insert into digits values (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
              create table big as select a.d + 10 * b.d + 100 * c.d + 1000 * e.d + 10000 * f.d as id, 1 as n, repeat('x', 100) as pad
                from digits a, digits b, digits c, digits e, digits f;\
              """);
    }
  }

  @AfterAll
  static void stop() {
    TimeZone.setDefault(ZONE);
    SERVERS.forEach(Server::stop);
  }

  static List<Server> all() {
    return SERVERS;
  }

  static List<Server> mysqls() {
    return SERVERS.subList(1, SERVERS.size());
  }

  private static Server postgres() {
    return SERVERS.get(0);
  }

  private Run query(Server server, String sql, String... more) throws IOException {
    return run(
        Stream.concat(Stream.of("convert", server.url(), "--query", sql), Stream.of(more))
            .toList());
  }

  /**
   * Each line has a column's type, a value in SQL, the type that it is read as and its text in CSV.
   * The export has all but the last few columns.
   */
  private void assertTypes(Server server, String table, int unexported) throws IOException {
    List<String[]> lines = table.lines().map(line -> line.split(" +\\| ", -1)).toList();
    List<String> names = IntStream.range(0, lines.size()).mapToObj(i -> "c" + i).toList();
    server.sql(
        "create table kinds(id int, %s); insert into kinds values (1, %s); insert into kinds(id) values (2);"
            .formatted(
                IntStream.range(0, lines.size())
                    .mapToObj(i -> "c" + i + " " + lines.get(i)[0])
                    .collect(joining(", ")),
                lines.stream().map(line -> line[1]).collect(joining(", "))));
    String[] whole = {
      "1," + lines.stream().map(line -> line[3]).collect(joining(",")),
      "2" + ",".repeat(lines.size())
    };
    run("convert " + server.url() + " --table kinds")
        .prints("id," + String.join(",", names), whole);
    run("convert " + server.url() + " --table kinds -o @kinds.parquet --overwrite").succeeds();
    run("convert @kinds.parquet").prints("id," + String.join(",", names), whole);
    assertThat(
            run("inspect " + server.url() + " --table kinds")
                .output()
                .lines()
                .filter(line -> line.matches(" +c\\d+ .* nullable"))
                .map(line -> line.strip().split(" +", -1)[1]))
        .containsExactlyElementsOf(lines.stream().map(line -> line[2]).toList());
    String select =
        "select id, "
            + String.join(", ", names.subList(0, names.size() - unexported))
            + " from kinds";
    write(
        "export.txt",
        server
            .sql(
                server.isPostgres()
                    ? "\\copy (" + select + ") to stdout csv header"
                    : "set time_zone = '+00:00'; " + select)
            .getBytes(UTF_8));
    run("diff "
            + server.url()
            + " @export.txt --left-query '"
            + select
            + "' --on id --expect-same"
            + (server.isPostgres() ? "" : " --right-null NULL --right-quote none"))
        .prints("change,id,column,old,new");
  }

  @Test
  void postgresTypesAreExact() throws IOException {
    postgres()
        .sql(
            "create type mood as enum ('ok'); create domain cents as numeric(5,2); create type pair"
                + " as (a int, b int);");
    assertTypes(
        postgres(),
        """
        boolean | true | boolean | true
        smallint | -32768 | int | -32768
        integer | 2147483647 | int | 2147483647
        bigint | -9223372036854775808 | long | -9223372036854775808
        oid | 4294967295 | long | 4294967295
        real | 1.2345678 | float | 1.2345678
        double precision | 0.30000000000000004 | double | 0.30000000000000004
        double precision | 'NaN' | double | NaN
        numeric(12,2) | -1234567890.10 | decimal(12,2) | -1234567890.10
        numeric(18,17) | 9.99999999999999999 | decimal(18,17) | 9.99999999999999999
        numeric(38,10) | 1234567890123456789012345678.0000000001 | decimal(38,10) | 1234567890123456789012345678.0000000001
        numeric | 0.000012300 | big-decimal | 0.000012300
        numeric | -1e25 | big-decimal | -10000000000000000000000000
        numeric(5,-2) | 1200 | big-decimal | 1200
        cents | 0 | decimal(5,2) | 0.00
        text | 'é, "€"' | string | "é, ""€\"""
        varchar(5) | '' | string | ""
        char(3) | 'abc' | string | abc
        date | '1500-03-01' | date | 1500-03-01
        time | '23:59:59.999999' | time-micros | 23:59:59.999999
        timestamp | '2024-03-10 02:30:00.000001' | local-timestamp-micros | 2024-03-10T02:30:00.000001
        timestamptz | '1969-12-31 23:59:59.5+01' | timestamp-micros | 1969-12-31T22:59:59.500Z
        uuid | 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' | uuid | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
        json | '[1,  2]' | string | "[1,  2]"
        jsonb | '{"a":1}' | string | "{""a"": 1}"
        mood | 'ok' | string | ok
        interval | '1 mon 2 days' | string | 1 mon 2 days
        inet | '10.0.0.1' | string | 10.0.0.1
        bit(3) | '101' | string | 101
        pair | '(,)' | string | "(,)"
        timetz | '10:00+02' | string | 10:00:00+02
        money | 12.5 | big-decimal | 12.50
        bytea | '\\x00ff' | bytes | AP8=
        int[] | '{1,null}' | array<int> | "[1,null]"
        text[] | '{}' | array<string> | []
        mood[] | '{ok}' | array<string> | "[""ok""]"
        numeric(3,1)[] | '{1.5}' | array<decimal(3,1)> | [1.5]
        """,
        6);
  }

  @Test
  void postgresNumbersOfEverySizeAreThoseOfItsExport() throws IOException {
    String select =
        "select v, v::numeric(18,4) as a, v::numeric(30,9) as b from (select round(((hashint8(i) /"
            + " 2147483648.0) * 10.0 ^ (i % 20 - 6)), (i % 13)::int) as v from"
            + " generate_series(1::bigint, 5000) i) t";
    assertThat(query(postgres(), select).output())
        .isEqualTo(postgres().sql("\\copy (" + select + ") to stdout csv header"));
    query(postgres(), "select 1.5::numeric as v", "--types", "v=decimal(9,2)").prints("v", "1.50");
  }

  @ParameterizedTest
  @MethodSource("mysqls")
  void mysqlTypesAreExact(Server server) throws IOException {
    assertTypes(
        server,
        """
        tinyint(1) | 2 | int | 2
        tinyint unsigned | 255 | int | 255
        smallint unsigned | 65535 | int | 65535
        mediumint | -8388608 | int | -8388608
        int unsigned | 4294967295 | long | 4294967295
        bigint | -9223372036854775808 | long | -9223372036854775808
        bigint unsigned | 18446744073709551615 | decimal(20,0) | 18446744073709551615
        double | 0.30000000000000004 | double | 0.30000000000000004
        decimal(5,2) unsigned | 999.99 | decimal(5,2) | 999.99
        decimal(40,10) | -123456789012345678901234567890.0000000001 | decimal(40,10) | -123456789012345678901234567890.0000000001
        varchar(9) | 'é😀' | string | é😀
        text character set latin1 | 'é' | string | é
        varchar(9) collate utf8mb4_bin | 'A' | string | A
        enum('ok') | 'ok' | string | ok
        set('a','b') | 'b' | string | b
        json | '[1]' | string | [1]
        year | 2024 | int | 2024
        date | '1500-03-01' | date | 1500-03-01
        time(6) | '23:59:59.000001' | time-micros | 23:59:59.000001
        time | '00:00:00' | time-micros | 00:00:00
        datetime(6) | '2024-03-10 02:30:00.000001' | local-timestamp-micros | 2024-03-10T02:30:00.000001
        timestamp(3) null | from_unixtime(1710037800.5) | timestamp-micros | 2024-03-10T02:30:00.500Z
        float | 1.2345678 | float | 1.2345678
        bit(1) | 1 | boolean | true
        bit(12) | 2049 | long | 2049
        blob | x'00ff' | bytes | AP8=
        binary(2) | x'00ff' | bytes | AP8=
        """,
        5);
  }

  @Test
  void aPostgresValueThatAvroLacksStopsTheRun() throws IOException {
    Map<String, String> values =
        Map.of(
            "timestamp",
            "infinity",
            "date",
            "-infinity",
            "numeric",
            "NaN",
            "time",
            "24:00:00",
            "int[]",
            "{{1}}");
    for (Map.Entry<String, String> value : values.entrySet()) {
      String select = "select 1 as id, '" + value.getValue() + "'::" + value.getKey() + " as v";
      query(postgres(), select).fails(1, "\"v\"", "--types v=string");
      query(postgres(), select, "--types", "v=string").prints("id,v", "1," + value.getValue());
      query(postgres(), select, "--select", "id").prints("id", "1");
    }
  }

  @ParameterizedTest
  @MethodSource("mysqls")
  void aZeroDateIsNotTakenForNull(Server server) throws IOException {
    server.sql(
        "set sql_mode = ''; create table odd(d date, t datetime, s time); insert into odd values"
            + " (0, 0, '100:00:00'), (null, '2024-03-10 02:30:00', '-01:00:00');");
    for (String column : List.of("d", "t", "s")) {
      run("convert " + server.url() + " --table odd --select " + column)
          .fails(1, "--types " + column + "=string");
    }
    run("convert " + server.url() + " --table odd --types d=string,t=string,s=string")
        .prints(
            "d,t,s", "0000-00-00,0000-00-00 00:00:00,100:00:00", ",2024-03-10 02:30:00,-01:00:00");
  }

  @ParameterizedTest
  @MethodSource("all")
  void namesAreQuoted(Server server) throws IOException {
    String name = "Or\"d`er; ?";
    UnaryOperator<String> quote =
        text ->
            server.isPostgres()
                ? '"' + text.replace("\"", "\"\"") + '"'
                : '`' + text.replace("`", "``") + '`';
    server.sql(
        "create schema %1$s; create table %1$s.%2$s (%3$s int, %4$s int); insert into %1$s.%2$s values (1, 2);"
            .formatted(
                quote.apply("My Own"),
                quote.apply(name),
                quote.apply("from"),
                quote.apply("a`b ?")));
    run(List.of("convert", server.url(), "--table", "My Own." + name)).prints("from,a`b ?", "1,2");
    run("convert " + server.url() + " --table 'digits; drop table digits'")
        .fails(2, "no table", "digits");
    run("convert " + server.url()).fails(2, "--table", "big");
  }

  @ParameterizedTest
  @MethodSource("all")
  void aQueryRunsReadOnly(Server server) throws IOException {
    server.sql(
        server.isPostgres()
            ? "create function wipe() returns int language sql as 'delete from digits; select 1'"
            : "delimiter //\n"
                + "create function wipe() returns int begin delete from digits; return 1; end//");
    for (String sql :
        List.of(
            "select wipe()",
            "delete from digits returning d",
            "select 1; commit; delete from digits",
            "with t as (delete from digits returning d) select * from t",
            "select 1) t) to stdout --",
            "select 1 into outfile '" + server.folder() + "/x'")) {
      assertThat(query(server, sql).status()).as(sql).isIn(1, 2);
    }
    assertThat(query(server, "select d, '?' as d from digits order by 1 desc; -- all").output())
        .startsWith("d,d_2\n9,?\n8,?\n")
        .hasLineCount(11);
    query(server, "select d from digits where d > 9").prints("d");
    query(postgres(), "select '{\"a\":1}'::jsonb ? 'a' as has").prints("has", "true");
  }

  @ParameterizedTest
  @MethodSource("all")
  void aLostConnectionFailsTheRun(Server server) throws IOException {
    try (Relay relay = new Relay(server, 1 << 20, () -> false)) {
      run("convert " + server.url(relay.port()) + " --table big -o @out.csv")
          .fails(1, "Cannot read big in " + server.kind() + "://ann@127.0.0.1");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @MethodSource("all")
  void onlyNeededColumnsAreSent(Server server) throws IOException {
    try (Relay relay = new Relay(server, 0, () -> true)) {
      run("convert " + server.url(relay.port()) + " --table big --agg total=sum(n)")
          .prints("total", String.valueOf(ROWS));
      assertThat(relay.relayed()).isBetween((long) ROWS, 30L * ROWS);
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void allTablesComeFromOneSnapshot(Server server) throws IOException {
    server.sql("create table one as select * from big; create table two as select * from big;");
    try (Relay relay =
        new Relay(
            server,
            1 << 20,
            () ->
                server
                    .sql(
                        "update one set n = 2 where id % 100 = 0; delete from two where id % 100 ="
                            + " 1;")
                    .isEmpty())) {
      run("diff URL URL --left-table one --right-table two --on id --expect-same"
              .replace("URL", server.url(relay.port())))
          .prints("change,id,column,old,new");
    }
    assertThat(
            run("diff URL URL --left-table one --right-table two --on id"
                    .replace("URL", server.url()))
                .output())
        .hasLineCount(1 + 2 * ROWS / 100);
  }

  @Test
  void aTableThatIsReloadedAfterTheSnapshotIsNotTakenForEmpty() throws Exception {
    postgres().sql("create table reloaded as select * from digits");
    Properties login = new Properties();
    login.putAll(Map.of("user", "ann", "password", postgres().password()));
    try (Connection loader =
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + postgres().port() + "/shop", login);
        Statement statement = loader.createStatement()) {
      statement.execute("begin; truncate reloaded; insert into reloaded values (1)");
      String call = "convert " + postgres().url() + " --table reloaded";
      CompletableFuture<Run> waiting = CompletableFuture.supplyAsync(() -> run(call));
      while (!waiting.isDone()
          && !postgres().sql("select 'waits' from pg_locks where not granted").contains("waits")) {
        Thread.sleep(50);
      }
      statement.execute("commit");
      waiting.get().fails(1, "\"reloaded\" was truncated");
    }
  }

  @ParameterizedTest
  @MethodSource("all")
  void aPasswordComesFromManyPlacesAndGoesNowhere(Server server) throws Exception {
    String secret = server.password().substring(0, 24);
    String place = "://ann@127.0.0.1:" + server.port() + "/shop";
    String call = "convert " + server.kind() + place + " --table digits --agg n=count(*)";
    launch(Map.of(server.isPostgres() ? "PGPASSWORD" : "MYSQL_PWD", server.password()), call)
        .prints("n", "10");
    if (server.isPostgres()) {
      Files.copy(server.folder().resolve("pgpass"), path(".pgpass"));
      launch(Map.of("HOME", folder.toString()), call).prints("n", "10");
      Files.delete(path(".pgpass"));
    }
    String escaped = URLEncoder.encode(server.password(), UTF_8);
    run(call.replace("ann@", "ann:" + escaped + "@")).prints("n", "10");
    run("convert jdbc:"
            + server.kind()
            + place.replace("ann@", "")
            + "?user=ann&password="
            + (server.kind().equals("mariadb") ? server.password() : escaped)
            + " --table digits --agg n=count(*)")
        .prints("n", "10");
    String wrong = call.replace("ann@", "ann:not" + secret + "@");
    run(wrong).fails(2, "Cannot read " + server.kind() + place, "password");
    assertThat(run(wrong + " --verbose").err()).doesNotContain(secret);
    Run logged =
        launch(
                Map.of(),
                "join URL URL --table digits --on d -o @out/ --report @report.html --verbose -D avrojoin.hadoop.jobs=true"
                    .replace("URL", server.url()))
            .succeeds();
    assertThat(logged.err()).contains("job_").doesNotContain(secret);
    assertThat(read("out/_report.json") + read("report.html"))
        .contains(server.kind() + place)
        .doesNotContain(secret);
  }

  /** Runs in a process of its own, with more variables in its environment. */
  @ParameterizedTest
  @MethodSource("all")
  void theRelocatedJarHasTheDrivers(Server server) throws Exception {
    String hadoop =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(
                jar ->
                    Path.of(jar)
                        .getFileName()
                        .toString()
                        .matches("(hadoop-client|slf4j|reload4j|commons-logging).*"))
            .collect(joining(File.pathSeparator));
    launch(
            Map.of(),
            List.of(hadoop, "org.apache.hadoop.util.RunJar", "target/avrojoin.jar"),
            "convert " + server.url() + " --table big --agg n=sum(n)")
        .prints("n", String.valueOf(ROWS));
  }

  /** Runs in a process of its own, with more variables in its environment. */
  private Run launch(Map<String, String> environment, String command) throws Exception {
    return launch(
        environment,
        List.of(System.getProperty("java.class.path"), "io.github.avrojoin.cli.Main"),
        command);
  }

  private Run launch(Map<String, String> environment, List<String> classPathAndMain, String command)
      throws Exception {
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m",
                "-cp"));
    words.addAll(classPathAndMain);
    words.addAll(words(command));
    ProcessBuilder builder = new ProcessBuilder(words).redirectError(path("stderr").toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, read("stderr"));
  }
}
