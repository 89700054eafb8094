package io.github.avrojoin.random;

import java.util.List;

/**
 * Rows on their way through a job, as a table in DuckDB.
 *
 * @param identity columns in which only equal rows agree, so that they settle any tie
 */
record Relation(String table, List<Column> columns, List<Column> identity) {
  Relation at(String otherTable) {
    return new Relation(otherTable, columns, identity);
  }
}
