tables:
  customers: customers.csv
  orders:
    path: orders.csv
    agg: {orders: count(*)}
  payments:
    path: payments.csv
    agg:
      paid: sum(cents) / 100
      by_card: sum(cents) filter (where method = 'card') / 100
      methods: string_agg(distinct method, ' ' order by method)
from: customers
joins:
  - {table: orders, on: customer, type: left}
  - {table: payments, on: customer, type: left}
sort-by: customer
