"""Joins two folders of CSV or Parquet into one file: LEFT LEFT_KEY RIGHT RIGHT_KEY COLUMNS OUT."""

import sys

import polars as pl

left, left_key, right, right_key, columns, out = sys.argv[1:]


def scan(folder: str) -> pl.LazyFrame:
    if folder.endswith("csv"):
        return pl.scan_csv(f"{folder}/*.csv", infer_schema=False)
    return pl.scan_parquet(f"{folder}/*.parquet")


joined = scan(left).join(scan(right), left_on=left_key, right_on=right_key, coalesce=False, maintain_order="none")
if columns != "*":
    joined = joined.select(columns.split(","))
if out.endswith(".csv"):
    joined.sink_csv(out, maintain_order=False, engine="streaming")
else:
    joined.sink_parquet(out, compression="snappy", maintain_order=False, engine="streaming")
