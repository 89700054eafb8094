package io.github.avrojoin.planner.bind;

import java.util.List;

/** Some of the rows of an input, under its name and with its columns. */
interface RowSubset extends Relation {
  Relation input();

  @Override
  default String name() {
    return input().name();
  }

  @Override
  default List<ResolvedColumn> columns() {
    return input().columns();
  }
}
