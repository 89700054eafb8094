package io.github.avrojoin.bench;

/** The programs that are timed. */
enum Engine {
  PRODUCT("avrojoin"),
  TEXTBOOK("textbook join"),
  SPARK("Spark"),
  DUCKDB("DuckDB"),
  POLARS("Polars"),
  LIMIT("no join"),
  HADOOP("bare Hadoop job");

  final String title;

  Engine(String title) {
    this.title = title;
  }
}
