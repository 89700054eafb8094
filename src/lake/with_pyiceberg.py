"""Tables that pyiceberg writes."""

import datetime as dt
import uuid

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.catalog.memory import InMemoryCatalog
from pyiceberg.types import StringType
from rows import ROOT, expect, rows

catalog = InMemoryCatalog("tests", warehouse=ROOT.as_uri())
catalog.create_namespace("lake")

def create(name: str, schema: pa.Schema):
    return catalog.create_table(f"lake.{name}", schema, location=(ROOT / name).as_uri())

def wide(first: int, last: int) -> pa.Table:
    ids = range(first, last)
    return (
        rows(first, last)
        .append_column("token", pa.array([uuid.UUID(int=i).bytes for i in ids], pa.binary(16)))
        .append_column("at", pa.array([dt.time(i % 24, 1, 2, 3) for i in ids]))
    )

table = create("iceberg_python", wide(0, 5).schema)
table.append(wide(0, 30))
expect(f"iceberg_python@{table.current_snapshot().snapshot_id}", table.scan().to_arrow())
with table.update_spec() as spec:
    spec.add_identity("region")
table.append(wide(30, 60))
table.delete("id < 3")
with table.update_schema() as schema:
    schema.rename_column("price", "amount")
with table.update_schema() as schema:
    schema.add_column("price", StringType())
expect("iceberg_python", table.scan().to_arrow())

# A file that was added as it is has no field ids, and is read by the table's name mapping.
table = create("iceberg_imported", rows(0, 5).schema)
pq.write_table(rows(0, 10), ROOT / "iceberg_imported/plain.parquet")
table.add_files([(ROOT / "iceberg_imported/plain.parquet").as_uri()])
with table.update_schema() as schema:
    schema.rename_column("region", "area")
expect("iceberg_imported", table.scan().to_arrow())
