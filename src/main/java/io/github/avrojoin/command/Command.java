package io.github.avrojoin.command;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.Original;
import io.github.avrojoin.storage.table.OpenTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A command is only a planner: it names its tables, and builds the stages that give its result. */
interface Command {
  /**
   * A table to open.
   *
   * @param side "left" or "right" where options can be given for one side, else empty
   * @param keys columns that the request names, which help to find a header
   */
  record Input(Table request, String side, List<String> keys) {
    /** The two tables of a step. */
    static List<Input> sidesOf(Table left, JoinStep step) {
      return List.of(
          new Input(left, "left", step.keys().stream().map(ColumnPair::left).toList()),
          new Input(step.table(), "right", step.keys().stream().map(ColumnPair::right).toList()));
    }
  }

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

  /** Where it writes, given what was asked. */
  default Outputs outputs(Output output, Session session) throws IOException {
    if (output.isInPlace()) {
      throw Problem.invalid("Only an upsert can write in place.");
    }
    return new Outputs(
        output, steps(), Optional.empty(), LakeOutput.of(output, session), session.conf);
  }

  Stage plan(List<OpenTable> tables, Session session) throws IOException;

  /** Adds what it alone knows to the report, or refuses what the counts show. */
  default void conclude(CheckedPlan plan, ReportDraft draft, Session session) throws IOException {}

  /** The table of which the result is a new version, if it is one. */
  default Optional<Original> original(List<OpenTable> tables, Outputs outputs) {
    return Optional.empty();
  }
}
