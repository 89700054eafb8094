package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.JoinCheck;
import io.github.avrojoin.bench.check.QueryCheck;
import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.DuckDb;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Join;
import io.github.avrojoin.bench.data.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Measurements of Spark in local mode. They are slow, so each runs once. */
final class Spark {
  /** What spark-submit would open on Java 17. */
  private static final List<String> OPENED_PACKAGES =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "jdk.internal.ref",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");

  private static final List<String> SETTINGS =
      List.of(
          "master=local[*]",
          "driver.host=127.0.0.1",
          "driver.bindAddress=127.0.0.1",
          "ui.enabled=false",
          "log.level=WARN",
          "local.dir=" + Layout.SCRATCH.resolve("spark"),
          "sql.warehouse.dir=" + Layout.SCRATCH.resolve("warehouse"),
          "sql.avro.compression.codec=snappy",
          // The tuning guide: Kryo, and two or three tasks a core in place of 200 partitions.
          "serializer=org.apache.spark.serializer.KryoSerializer",
          "sql.shuffle.partitions=" + 3 * Runtime.getRuntime().availableProcessors(),
          // The defaults suit small executors. This heap can broadcast more, and hash a partition.
          "sql.autoBroadcastJoinThreshold=32m",
          "sql.adaptive.maxShuffledHashJoinLocalMapThreshold=256m");

  private Spark() {}

  static Measurement join(Join join) {
    return measurement(join, "", join.inputs(), joinStatements(join, ""));
  }

  /** A hash join, since that spares Spark the sort of its default shuffle join. */
  static Measurement shuffledJoin(Join join) {
    String hint = "/*+ SHUFFLE_HASH(" + view(join.onlyStep().right()) + ") */ ";
    return measurement(join, "shuffle", join.inputs(), joinStatements(join, hint));
  }

  static Measurement query(Query query) {
    List<String> statements = new ArrayList<>();
    query
        .tables()
        .forEach(
            (name, table) ->
                statements.add(
                    "CREATE TEMP VIEW %s USING parquet OPTIONS (path %s)"
                        .formatted(name, DuckDb.literal(table.path()))));
    statements.add(write("parquet", query.sql()));
    return new Measurement(
        Engine.SPARK,
        query.name(),
        "",
        query.inputs(),
        command(statements),
        new QueryCheck(query, ""),
        false);
  }

  /** An anti join and a union, which spare Spark the shuffle of a full join. */
  static Measurement upsert(DataSets data) {
    List<Input> inputs = List.of(data.lineitem(), data.lineChanges());
    List<String> statements = new ArrayList<>(inputs.stream().map(Spark::avroView).toList());
    statements.add(
        write(
            "avro",
            "SELECT * FROM %1$s b LEFT ANTI JOIN %2$s c ON b.l_orderkey = c.l_orderkey AND b.l_linenumber = c.l_linenumber UNION ALL SELECT * FROM %2$s"
                .formatted(view(inputs.get(0)), view(inputs.get(1)))));
    return measurement(data.changedLines(), "", inputs, statements);
  }

  private static String avroView(Input table) {
    return "CREATE TEMP VIEW %s USING avro OPTIONS (path %s)"
        .formatted(view(table), DuckDb.literal(table.path()));
  }

  /** {@code lineitem} is in the format {@code csv} or {@code json}. */
  static Measurement toAvro(DataSets data, Input lineitem, String format) {
    String columns =
        data.lineitemSchema().getFields().stream()
            .map(field -> field.name() + " " + DuckDb.sqlType(field.schema()))
            .collect(Collectors.joining(", "));
    List<String> statements =
        List.of(
            "CREATE TEMP VIEW lines (%s) USING %s OPTIONS (path %s, header true)"
                .formatted(columns, format, DuckDb.literal(lineitem.path())),
            write("avro", "SELECT * FROM lines"));
    return measurement(data.lineitemAlone(), "from " + format, List.of(lineitem), statements);
  }

  private static List<String> joinStatements(Join join, String hint) {
    List<String> statements = new ArrayList<>(join.inputs().stream().map(Spark::avroView).toList());
    String joins =
        join.steps().stream()
            .map(
                step ->
                    " JOIN %s ON %s = %s"
                        .formatted(view(step.right()), step.leftKey(), step.rightKey()))
            .collect(Collectors.joining());
    statements.add(write("avro", "SELECT " + hint + "* FROM " + view(join.left()) + joins));
    return statements;
  }

  private static String view(Input table) {
    return "`" + table.path().getFileName() + "`";
  }

  private static String write(String format, String query) {
    return "INSERT OVERWRITE DIRECTORY "
        + DuckDb.literal(Layout.OUTPUT)
        + " USING "
        + format
        + " "
        + query;
  }

  private static Measurement measurement(
      Join rows, String variant, List<Input> inputs, List<String> statements) {
    return new Measurement(
        Engine.SPARK,
        rows.name(),
        variant,
        inputs,
        command(statements),
        JoinCheck.rowsOf(rows),
        false);
  }

  private static Command command(List<String> statements) {
    return Command.of("env", "SPARK_LOCAL_IP=127.0.0.1")
        .with(Peers.jvm("spark").words())
        .with(
            OPENED_PACKAGES.stream()
                .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                .toList())
        .with(SETTINGS.stream().map(setting -> "-Dspark." + setting).toList())
        .with(Peers.mainClass("SparkSql"))
        .with(statements);
  }
}
