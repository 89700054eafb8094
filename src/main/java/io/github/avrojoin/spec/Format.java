package io.github.avrojoin.spec;

/** A format of output. */
public enum Format {
  /** Avro container files. */
  AVRO,
  /** RFC 4180, in UTF-8. */
  CSV,
  /** As CSV, with tabs between the cells. */
  TSV,
  /** A plain JSON object on each line. */
  JSONL,
  /** Parquet, with dictionaries, statistics and page checksums. */
  PARQUET,
  /** An Excel workbook of one sheet. */
  XLSX,
  /** A Delta table, as a folder. */
  DELTA,
  /** An Iceberg table, as a folder or in a catalog. */
  ICEBERG
}
