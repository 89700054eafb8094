"""For each TABLE: stores what deltalake reads in TABLE.read, deletes the id 1, and copies the id 4 as 900."""

import pathlib
import sys

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import DeltaTable, write_deltalake

for path in sys.argv[1:]:
    read = pathlib.Path(path + ".read")
    read.mkdir()
    table = DeltaTable(path)
    pq.write_table(table.to_pyarrow_table(), read / "all.parquet")
    pq.write_table(table.to_pyarrow_table(filters=[("id", ">=", 103)]), read / "late.parquet")
    row = table.to_pyarrow_table(filters=[("id", "=", 4)])
    table.delete("id = 1")
    write_deltalake(path, row.set_column(0, "id", pa.array([900])), mode="append")
