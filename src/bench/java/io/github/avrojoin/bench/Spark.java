package io.github.avrojoin.bench;

import static io.github.avrojoin.bench.Peers.sqlString;

import io.github.avrojoin.bench.check.JoinCheck;
import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Join;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Measurements of Spark in local mode. */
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

  static Measurement csvToAvro(DataSets data) {
    Input csv = data.lineitemCsv();
    String columns =
        data.lineitemSchema().getFields().stream()
            .map(field -> field.name() + " " + sqlType(field.schema()))
            .collect(Collectors.joining(", "));
    List<String> statements =
        List.of(
            "CREATE TEMP VIEW lines (%s) USING csv OPTIONS (path %s, header true)"
                .formatted(columns, sqlString(csv.path())),
            write("SELECT * FROM lines"));
    return measurement(data.lineitemAlone(), "", List.of(csv), statements);
  }

  private static List<String> joinStatements(Join join, String hint) {
    List<String> statements = new ArrayList<>();
    for (Input table : join.inputs()) {
      statements.add(
          "CREATE TEMP VIEW %s USING avro OPTIONS (path %s)"
              .formatted(view(table), sqlString(table.path())));
    }
    String joins =
        join.steps().stream()
            .map(
                step ->
                    " JOIN %s ON %s = %s"
                        .formatted(view(step.right()), step.leftKey(), step.rightKey()))
            .collect(Collectors.joining());
    statements.add(write("SELECT " + hint + "* FROM " + view(join.left()) + joins));
    return statements;
  }

  private static String view(Input table) {
    return "`" + table.path().getFileName() + "`";
  }

  private static String write(String query) {
    return "INSERT OVERWRITE DIRECTORY " + sqlString(Layout.OUTPUT) + " USING avro " + query;
  }

  private static String sqlType(Schema schema) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
    }
    // Spark knows Avro's names for the rest: date, int, long and string.
    return schema.getLogicalType() == null ? schema.getName() : schema.getLogicalType().getName();
  }

  private static Measurement measurement(
      Join rows, String variant, List<Input> inputs, List<String> statements) {
    Command command =
        Command.of("env", "SPARK_LOCAL_IP=127.0.0.1")
            .with(Peers.jvm("spark").words())
            .with(
                OPENED_PACKAGES.stream()
                    .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                    .toList())
            .with(SETTINGS.stream().map(setting -> "-Dspark." + setting).toList())
            .with(Peers.mainClass("SparkSql"))
            .with(statements);
    return new Measurement(
        Engine.SPARK, rows.name(), variant, inputs, command, JoinCheck.rowsOf(rows), true);
  }
}
