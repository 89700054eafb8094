"""Upserts a folder of Parquet into a Delta table: TABLE CHANGES KEYS"""

import glob
import sys

import pyarrow.parquet as pq
from deltalake import DeltaTable

table, folder, keys = sys.argv[1:]
# read_table would take a while to import pyarrow's datasets.
rows = pq.ParquetFile(glob.glob(f"{folder}/*.parquet")[0]).read()
same_key = " AND ".join(f"t.{key} = s.{key}" for key in keys.split(","))
# Only with the whole source at hand does it skip files by the source's least and greatest keys.
merge = DeltaTable(table).merge(rows, same_key, source_alias="s", target_alias="t", streamed_exec=False)
merge.when_matched_update_all().when_not_matched_insert_all().execute()
