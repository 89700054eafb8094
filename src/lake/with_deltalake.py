"""A table that deltalake writes."""

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake
from rows import ROOT, expect, rows

path = ROOT / "delta_python"
write_deltalake(path, rows(0, 30), partition_by=["region"])
expect("delta_python@0", DeltaTable(path).to_pyarrow_table())
DeltaTable(path).delete("id % 4 = 0")
DeltaTable(path).create_checkpoint()
wider = rows(30, 60).append_column("note", pa.array(["late"] * 30))
write_deltalake(path, wider, mode="append", schema_mode="merge")
expect("delta_python", DeltaTable(path).to_pyarrow_table())
