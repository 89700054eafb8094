tables:
  sales: sales.jsonl
  products: products.parquet
  shops: shops.csv
from: sales
joins:
  - {table: products, on: sku, type: left}
  - {table: shops, on: shop, type: left}
select: [sale, title, town, qty]
sort-by: sale
