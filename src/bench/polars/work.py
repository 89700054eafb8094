"""Does one work on folders of CSV or Parquet, and writes one file: OUT WORK ARGUMENT..."""

import sys

import polars as pl


def scan(folder: str) -> pl.LazyFrame:
    if folder.endswith("csv"):
        return pl.scan_csv(f"{folder}/*.csv", infer_schema=False)
    return pl.scan_parquet(f"{folder}/*.parquet")


def join(left: str, left_key: str, right: str, right_key: str, how: str, columns: str) -> pl.LazyFrame:
    joined = scan(left).join(scan(right), left_on=left_key, right_on=right_key, how=how, coalesce=False, maintain_order="none")
    return joined if columns == "*" else joined.select(columns.split(","))


def upsert(base: str, changes: str, key: str) -> pl.LazyFrame:
    return pl.concat([scan(base).join(scan(changes), on=key, how="anti"), scan(changes)])


def diff(earlier: str, later: str, key: str) -> pl.LazyFrame:
    names = scan(earlier).collect_schema().names()
    change = (
        pl.when(pl.col(key).is_null())
        .then(pl.lit("added"))
        .when(pl.col(f"{key}_later").is_null())
        .then(pl.lit("removed"))
        .otherwise(pl.lit("changed"))
    )
    return (
        scan(earlier)
        .join(scan(later), on=key, how="full", suffix="_later", coalesce=False)
        .filter(pl.any_horizontal(pl.col(name).ne_missing(pl.col(f"{name}_later")) for name in names))
        .select(change.alias("change"), *(pl.coalesce(f"{name}_later", name).alias(name) for name in names))
    )


out, work, *arguments = sys.argv[1:]
rows = {"join": join, "upsert": upsert, "diff": diff}[work](*arguments)
if out.endswith(".csv"):
    rows.sink_csv(out, maintain_order=False, engine="streaming")
else:
    rows.sink_parquet(out, compression="snappy", maintain_order=False, engine="streaming")
