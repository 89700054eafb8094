package io.github.avrojoin.engine;

import io.github.avrojoin.plan.Stage;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.table.OpenTable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** A command is only a planner: it names its tables, and builds the stages that give its result. */
interface Command {
  /**
   * A table to open.
   *
   * @param side "left" or "right" where options can be given for one side, else empty
   * @param keys columns that the request names, which help to find a header
   */
  record Input(Table request, String side, List<String> keys) {}

  String name();

  /** Its tables, in the order in which its stages read them. */
  List<Input> inputs();

  /** Its joins, which may have outputs of their own. */
  default List<JoinStep> steps() {
    return List.of();
  }

  /** Whether untyped columns get a type wherever that changes no value. */
  default boolean infersExactTypes(boolean outputShowsTypes) {
    return false;
  }

  /** Whether the request gives the result's schema, name and all. */
  default boolean fixesSchema() {
    return false;
  }

  /** Whether it may read untyped text by its table's formats of dates and numbers. */
  boolean readsUntypedValues();

  Stage plan(List<OpenTable> tables, Configuration conf);
}
