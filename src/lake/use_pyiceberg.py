"""FOLDER create: makes a SQL catalog with the table shop.theirs, of the rows in FOLDER/first.parquet.

FOLDER NAME...: stores what pyiceberg reads of each table in FOLDER/NAME.read, deletes the id 1, and copies the id 4 as 900.
A table that the catalog lacks is the folder of that name.
"""

import pathlib
import sys

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.table import StaticTable

folder, *names = sys.argv[1:]
catalog = SqlCatalog("python", uri=f"sqlite:///{folder}/catalog.db", warehouse=f"file://{folder}/warehouse")

if names == ["create"]:
    rows = pq.read_table(f"{folder}/first.parquet")
    catalog.create_namespace("shop")
    table = catalog.create_table("shop.theirs", rows.schema)
    with table.update_spec() as spec:
        spec.add_identity("even")
    table.append(rows)
    sys.exit()

for name in names:
    if not catalog.table_exists(f"shop.{name}"):
        catalog.register_table(f"shop.{name}", StaticTable.from_metadata(f"{folder}/{name}").metadata_location)
    table = catalog.load_table(f"shop.{name}")
    read = pathlib.Path(folder, name + ".read")
    read.mkdir()
    pq.write_table(table.scan().to_arrow(), read / "all.parquet")
    pq.write_table(table.scan("id >= 103").to_arrow(), read / "late.parquet")
    row = table.scan("id = 4").to_arrow()
    table.delete("id = 1")
    table.append(row.set_column(0, "id", pa.array([900])))
