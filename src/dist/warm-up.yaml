# The launcher runs this once, to record the classes that the usual kinds of run load.
tables:
  sales: {path: ../../data/recipes/sales.jsonl, filter: qty > 0}
  products: ../../data/recipes/products.parquet
  prices: ../../data/recipes/prices.csv
from: sales
joins:
  - {table: prices, on: sku, latest: valid_from, strategy: repartition}
  - {table: products, on: sku, expect: many-to-one}
add: total=qty * cast(price as decimal(9,2))
group-by: aisle
agg: total=sum(total)
sort-by: total desc
text-output: "-"
