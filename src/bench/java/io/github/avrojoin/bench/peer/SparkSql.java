package io.github.avrojoin.bench.peer;

import org.apache.spark.sql.SparkSession;

/** Runs each argument as a statement in Spark, which is configured by system properties. */
public final class SparkSql {
  private SparkSql() {}

  public static void main(String[] statements) {
    SparkSession spark = SparkSession.builder().appName("bench").getOrCreate();
    try {
      for (String statement : statements) {
        spark.sql(statement);
      }
    } finally {
      spark.stop();
    }
  }
}
