package io.github.avrojoin.bench;

/** The programs that are timed. */
enum Engine {
  PRODUCT("avrojoin"),

  SPARK("Spark"),
  DUCKDB("DuckDB"),
  POLARS("Polars"),
  DELTALAKE("deltalake"),
  PSQL("psql"),
  LIMIT("no join"),
  JAVA("empty Java class");

  final String title;

  Engine(String title) {
    this.title = title;
  }
}
