"""create TABLE ROWS writes a Delta table, partitioned by lot. merge TABLE CHANGES KEYS upserts. The rows are folders of Parquet."""

import glob
import sys

import pyarrow.parquet as pq
from deltalake import DeltaTable, write_deltalake

work, table, folder, *keys = sys.argv[1:]
# read_table would take a while to import pyarrow's datasets.
rows = pq.ParquetFile(glob.glob(f"{folder}/*.parquet")[0]).read()
if work == "create":
    write_deltalake(table, rows, partition_by=["lot"])
else:
    same_key = " AND ".join(f"t.{key} = s.{key}" for key in keys[0].split(","))
    # Only with the whole source at hand does it skip files by the source's least and greatest keys.
    merge = DeltaTable(table).merge(rows, same_key, source_alias="s", target_alias="t", streamed_exec=False)
    merge.when_matched_update_all().when_not_matched_insert_all().execute()
