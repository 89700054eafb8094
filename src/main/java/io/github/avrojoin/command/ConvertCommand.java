package io.github.avrojoin.command;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.planner.bind.Binder;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.List;
import java.util.stream.Stream;

/** Writes one table in another format. */
record ConvertCommand(Join request) implements Command {
  @Override
  public String name() {
    return "convert";
  }

  @Override
  public List<Input> inputs() {
    if (!request.steps().isEmpty()) {
      throw Problem.invalid("A conversion has one table. Give a join with steps to AvroJoin.join.");
    }
    return List.of(new Input(request.first(), "", List.of()));
  }

  @Override
  public boolean infersExactTypes(boolean outputShowsTypes) {
    Table table = request.first();
    boolean hasExpressions =
        Stream.of(request.add(), request.filter(), request.agg(), table.add(), table.filter())
            .anyMatch(some -> !some.isEmpty());
    // Types decide which rows tie or are equal, and that must not depend on the output's format.
    boolean picksRows =
        request.limit().isPresent()
            || request.distinct()
            || table.distinct()
            || !request.latest().isEmpty()
            || !request.groupBy().isEmpty();
    return !table.allStrings()
        && (hasExpressions || picksRows || (outputShowsTypes && request.outputSchema().isEmpty()));
  }

  @Override
  public boolean fixesSchema() {
    return request.outputSchema().isPresent();
  }

  @Override
  public Stage plan(List<OpenTable> tables, Session session) {
    return Binder.bind(request, tables, false);
  }

  @Override
  public boolean readsUntypedValues() {
    return Binder.readsUntypedValues(request);
  }
}
