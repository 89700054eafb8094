tables:
  sales:    {path: sales.jsonl, where: ["at >= ${since}"]}
  products: products.parquet
  shops:    shops.csv
from: sales
joins:
  - {table: products, on: sku, type: left, expect: many-to-one}
  - {table: shops, on: shop}
select: [sale, title, town]
sort-by: sale
