tables:
  orders: {path: orders.csv}
  customers: {path: customers.csv}
  products: {path: products.csv}
from: orders
joins:
  - {table: customers, on: customer=id, type: left, trim-keys: true}
  - {table: products, on: product, expect: many-to-one}
select: [order_id, name, product, quantity, price]
