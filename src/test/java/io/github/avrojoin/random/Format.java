package io.github.avrojoin.random;

import java.util.Locale;

/** A file's format. */
enum Format {
  CSV,
  TSV,
  JSONL,
  AVRO,
  PARQUET,
  ORC,
  XLSX;

  String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether its cells are untyped, so that nothing is nested and no string is empty. */
  boolean isText() {
    return this == CSV || this == TSV || this == XLSX;
  }

  char delimiter() {
    return this == TSV ? '\t' : ',';
  }

  /** The formats with most code of their own come up most. */
  static Format random(Dice dice) {
    return dice.pick(CSV, CSV, TSV, JSONL, AVRO, AVRO, PARQUET, PARQUET, PARQUET, ORC, XLSX);
  }
}
