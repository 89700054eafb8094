"""The rows that the Python writers write, and where they store those that they read back."""

import datetime as dt
import decimal
import pathlib

import pyarrow as pa
import pyarrow.parquet as pq

ROOT = pathlib.Path("/tmp/warehouse")


def rows(first: int, last: int) -> pa.Table:
    ids = range(first, last)
    start = dt.datetime(2024, 3, 1, tzinfo=dt.timezone.utc)
    return pa.table(
        {
            "id": pa.array(ids, pa.int64()),
            "region": [None if i % 5 == 0 else f"a/b {i % 2}%" for i in ids],
            "price": pa.array([decimal.Decimal(i - 20) / 4 for i in ids], pa.decimal128(9, 2)),
            "seen": [start + dt.timedelta(hours=i, microseconds=999) for i in ids],
            "ratio": [float("nan") if i == 3 else i / 8 for i in ids],
            "tags": [[f"t{i}"] * (i % 3) for i in ids],
        }
    )


def expect(name: str, read: pa.Table) -> None:
    folder = ROOT / "expected" / name
    folder.mkdir(parents=True)
    pq.write_table(read, folder / "rows.parquet")
